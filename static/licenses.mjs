// Writes licenses.txt: our own licence, then that of the SPIR-V grammar and of each Go module and npm package that is shipped.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const client = join(root, "web", "client");

const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}";
const listed = execFileSync("go", ["list", "-deps", "-f", format, "./cmd/passlens"], { cwd: root, encoding: "utf8" });
const modules = [...new Set(listed.split("\n").filter(Boolean))].sort().map((line) => line.split("\t"));

const packages = Object.entries(JSON.parse(readFileSync(join(client, "package-lock.json"), "utf8")).packages)
  .filter(([path, { dev }]) => path !== "" && !dev && existsSync(join(client, path)))
  .map(([path, { version }]) => [`${path.split("node_modules/").pop()} ${version}`, join(client, path)]);

const grammar = ["SPIRV-Headers", join(root, "targets", "spirv", "internal", "grammar")];

const clang = JSON.parse(readFileSync(join(root, "static", "assets", "built", "clang.json"), "utf8"));
if (clang) packages.push([`@yowasp/clang ${clang.version}`, join(root, "static", "internal", "clang", "files")]);

const sections = [["passlens", root], grammar, ...modules, ...packages].map(([name, folder]) => {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0) {
    throw new Error(`${name} has no licence file`);
  }
  const texts = files.sort().reverse().map((file) => readFileSync(join(folder, file), "utf8").trimEnd());
  return [`${name}\n${"=".repeat(name.length)}`, ...texts].join("\n\n");
});
writeFileSync(join(root, "static", "assets", "built", "licenses.txt"), `${sections.join("\n\n\n")}\n`);

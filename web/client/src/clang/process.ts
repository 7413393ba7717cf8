import { ConsoleStdout, Directory, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import type { Outcome } from "./messages";
import { addFile, fromRoot } from "./tar";

/** Installation is clang's program, and what it finds under /usr. */
export interface Installation {
  program: WebAssembly.Module;
  usr: Directory;
}

/** The limit for a log. */
const mostOutput = 256 << 20;

class Output {
  private bytes = new Uint8Array(1 << 16);
  private length = 0;

  write(memory: Uint8Array, from: number, count: number) {
    const end = this.length + count;
    if (end > mostOutput) throw new Error(`it printed more than the limit of ${mostOutput >> 20} MiB`);
    if (end > this.bytes.length) {
      const larger = new Uint8Array(Math.min(2 * end, mostOutput));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    if (count > 32) this.bytes.set(memory.subarray(from, from + count), this.length);
    else for (let at = 0; at < count; at++) this.bytes[this.length + at] = memory[from + at] ?? 0;
    this.length = end;
  }

  text() {
    return new TextDecoder().decode(this.bytes.subarray(0, this.length));
  }
}

/** As on Unix, the folder above the root is the root; the shim would refuse "../include/a.h". */
class Root extends PreopenDirectory {
  override path_filestat_get(flags: number, path: string) {
    return super.path_filestat_get(flags, fromRoot(path).join("/"));
  }

  override path_open(flags: number, path: string, ...rest: [number, bigint, bigint, number]) {
    return super.path_open(flags, fromRoot(path).join("/"), ...rest);
  }
}

/** Runs the program once, in a new instance, with the files in its root folder. The first argument picks the tool. */
export function runProcess({ program, usr }: Installation, args: string[], files: Record<string, string>): Outcome {
  const encoder = new TextEncoder();
  const root = new Directory([["tmp", new Directory([])]]);
  for (const [path, text] of Object.entries(files)) addFile(root, path, encoder.encode(text));
  root.contents.set("usr", usr);
  const [stdout, stderr] = [new Output(), new Output()];
  const terminal = new ConsoleStdout(() => {});
  const descriptors = [new OpenFile(new File([])), terminal, terminal, new Root("/", root.contents)];
  const wasi = new WASI(["llvm", ...args], [], descriptors, { debug: false });

  let [bytes, words] = [new Uint8Array(), new Uint32Array()];
  const look = () => {
    // Growing the memory empties the views of it.
    if (bytes.length === 0) [bytes, words] = [new Uint8Array(memory.buffer), new Uint32Array(memory.buffer)];
  };
  const imports = {
    ...wasi.wasiImport,
    // The shim counts characters, not bytes, and so overruns the buffer for a name that is not ASCII.
    args_sizes_get(count: number, size: number) {
      look();
      words[count >>> 2] = wasi.args.length;
      words[size >>> 2] = encoder.encode(`${wasi.args.join(" ")} `).length;
      return 0;
    },
    // LLVM prints its dumps a few bytes at a time, for which the shim's way is many times too slow.
    fd_write(descriptor: number, vectors: number, count: number, written: number) {
      const output = descriptor === 1 ? stdout : descriptor === 2 ? stderr : undefined;
      if (!output) return wasi.wasiImport.fd_write?.(descriptor, vectors, count, written);
      look();
      let total = 0;
      for (let at = vectors >>> 2, end = at + 2 * count; at < end; at += 2) {
        output.write(bytes, words[at] ?? 0, words[at + 1] ?? 0);
        total += words[at + 1] ?? 0;
      }
      words[written >>> 2] = total;
      return 0;
    },
  };
  const instance = new WebAssembly.Instance(program, { wasi_snapshot_preview1: imports });
  const exports = instance.exports as { memory: WebAssembly.Memory; _start(): void };
  const { memory } = exports;
  try {
    return { status: wasi.start({ exports }), code: stdout.text(), messages: stderr.text() };
  } catch (cause) {
    const trap = cause instanceof Error ? cause.message : String(cause);
    return { status: -1, code: stdout.text(), messages: stderr.text(), trap };
  }
}

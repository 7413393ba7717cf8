// The bundler turns these files into strings.
declare module "*.h" {
  const text: string;
  export default text;
}
declare module "*.c" {
  export { default } from "*.h";
}
declare module "*.cpp" {
  export { default } from "*.h";
}
declare module "*.cu" {
  export { default } from "*.h";
}
declare module "*.md" {
  export { default } from "*.h";
}
declare module "*.txtar" {
  export { default } from "*.h";
}

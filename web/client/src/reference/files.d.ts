declare module "*.txtar" {
  export { default } from "*.md";
}

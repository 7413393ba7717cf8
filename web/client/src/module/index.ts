export { ModuleView as View } from "./ModuleView";
export { Reasons } from "./Reasons";

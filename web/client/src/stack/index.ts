export { StackReasons as Reasons } from "./StackReasons";
export { StackView as View } from "./StackView";

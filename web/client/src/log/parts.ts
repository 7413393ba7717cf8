export { LogBar } from "./LogBar";
export { LogFile } from "./LogFile";
export { LogSteps } from "./LogSteps";
export { StepOrigin } from "./StepOrigin";

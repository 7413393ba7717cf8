// All that the first screen has of logs.

import { lazy } from "../ui/lazy";

const parts = () => import("./parts");

export const LogBar = lazy(async () => (await parts()).LogBar);
export const LogFile = lazy(async () => (await parts()).LogFile);
export const LogSteps = lazy(async () => (await parts()).LogSteps);
export const StepOrigin = lazy(async () => (await parts()).StepOrigin);

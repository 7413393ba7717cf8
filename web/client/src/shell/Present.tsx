import { useLayoutEffect } from "preact/hooks";
import { classes } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { toggle } from "../ui/stored";
import { isPresenting } from "./layout";

export function Present() {
  const isOn = isPresenting.value;
  useLayoutEffect(() => void document.documentElement.classList.toggle("presenting", isOn), [isOn]);
  return (
    <IconButton
      icon="present"
      class={classes("present", isOn && "on")}
      title="Presentation mode: large type (P)"
      aria-pressed={isOn}
      onClick={() => toggle(isPresenting)}
    />
  );
}

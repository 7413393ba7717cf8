import { useLayoutEffect } from "preact/hooks";
import { classes } from "../ui/format";
import { Icon } from "../ui/Icon";
import { isPresenting } from "./layout";
import { toggle } from "./stored";

export function Present() {
  const isOn = isPresenting.value;
  useLayoutEffect(() => void document.documentElement.classList.toggle("presenting", isOn), [isOn]);
  return (
    <button
      type="button"
      class={classes("quiet square present", isOn && "on")}
      title="Presentation mode: large type (P)"
      aria-pressed={isOn}
      onClick={() => toggle(isPresenting)}
    >
      <Icon name="present" />
    </button>
  );
}

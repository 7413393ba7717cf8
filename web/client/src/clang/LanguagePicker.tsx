import { useApp } from "../state/app";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Popover } from "../ui/Popover";
import { languages, levelOf } from "./languages";

const LanguageForm = lazy(() => import("./parts").then((parts) => parts.LanguageForm));

export function LanguagePicker() {
  const view = useApp().explorer.view.value;
  const { source } = view;
  const extras = Number(Boolean(source?.flags)) + (source?.headers?.length ?? 0);
  const button = (
    <>
      {source ? `${languages[source.language].title} -${levelOf(view)}` : "LLVM IR"}
      {extras > 0 && <span class="tag accent">+{extras}</span>}
      <Icon name="down" />
    </>
  );
  return (
    <Popover name="language-picker" label="Pick the language (s)" buttonClass="quiet" button={button} align="end">
      {(close) => <LanguageForm close={close} />}
    </Popover>
  );
}

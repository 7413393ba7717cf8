import type { Language } from "../source/protocol";
import { useApp } from "../state/app";
import { Message } from "../ui/Message";
import { languages } from "./languages";
import { sourceIn } from "./settings";
import { useClangSize } from "./useClangSize";

/** LanguageOffer is for a text that failed in one language and looks like another. */
export function LanguageOffer({ language }: { language: Language | "ir" }) {
  const { explorer } = useApp();
  const { source } = explorer.view.value;
  const size = useClangSize();
  const title = language === "ir" ? "LLVM IR" : languages[language].title;
  const take = () => explorer.setSource(language === "ir" ? undefined : sourceIn(language, source));
  return (
    <div class="language-offer">
      <Message
        severity="notice"
        title={`This looks like ${title}.`}
        message={size && !source ? `clang can compile it in this browser, after one download of ${size}.` : ""}
        action={
          <button type="button" class="primary" onClick={take}>
            {language === "ir" ? "Read as" : "Compile as"} {title}
          </button>
        }
      />
    </div>
  );
}

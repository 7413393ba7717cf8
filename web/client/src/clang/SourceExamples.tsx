import type { Language } from "../source/protocol";
import { useApp } from "../state/app";
import { MenuEntry } from "../ui/Menu";
import elision from "./examples/elision.cpp";
import frame from "./examples/frame.cpp";
import gcd from "./examples/gcd.c";
import local from "./examples/local.cu";
import { languages } from "./languages";
import { sourceIn } from "./settings";
import { useClangSize } from "./useClangSize";

const examples: { title: string; name: string; language: Language; text: string }[] = [
  { title: "A frame with a buffer that it no longer needs", name: "frame.cpp", language: "c++", text: frame },
  { title: "A generator on the stack, and on the heap", name: "elision.cpp", language: "c++", text: elision },
  { title: "An array in a kernel's local memory", name: "local.cu", language: "cuda", text: local },
  { title: "A loop, from variables to phis", name: "gcd.c", language: "c", text: gcd },
];

/** SourceExamples is a section of the menu of examples. Their links hold their text, so the engine need not know them. */
export function SourceExamples({ close }: { close(): void }) {
  const { workspace } = useApp();
  const size = useClangSize();
  if (!size) return null;
  return (
    <section>
      <h3 class="menu-heading">From source, with clang ({size}, fetched once)</h3>
      {examples.map(({ title, name, language, text }) => (
        <MenuEntry
          key={name}
          title={title}
          note={`${languages[language].title} · ${name}`}
          onClick={() => {
            workspace.openSource(text, { ...sourceIn(language), name });
            close();
          }}
        />
      ))}
    </section>
  );
}

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { assetURL } from "../assets";
import { keepOffline } from "../offline/register";
import type { Description, PassInfo } from "../protocol";
import { ThemeButton } from "../shell/ThemeButton";
import { FidelityLine } from "../steps/FidelityLine";
import { Icon } from "../ui/Icon";
import { passIn, referenceOf } from "./address";
import { Library } from "./library";
import { PassPage } from "./PassPage";

/** The reference is a page of its own. It opens no draft, so it cannot touch the user's text. */
export async function startReference(): Promise<VNode> {
  const library = await Library.open();
  keepOffline(Promise.resolve()).catch(() => {});
  return <Reference library={library} />;
}

function groupsOf({ passes, targets }: Description): [string, PassInfo[]][] {
  const common = passes.filter((pass) => !pass.targets);
  const isCoroutines = ({ name }: PassInfo) => name.startsWith("coro-");
  return [
    ["Optimiser", common.filter((pass) => !isCoroutines(pass))],
    ["Coroutines", common.filter(isCoroutines)],
    ...targets.map(({ name, title }): [string, PassInfo[]] => [
      title,
      passes.filter((pass) => pass.targets?.includes(name)),
    ]),
  ];
}

function Reference({ library }: { library: Library }) {
  const { description } = library;
  const name = usePassName();
  const pass = description.passes.find((each) => each.name === name);
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    document.title = `${pass?.name ?? "Passes"} · passlens`;
    main.current?.focus();
    document.querySelector(".pass-index [aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [pass]);
  return (
    <>
      <header class="top-bar reference-bar">
        <a class="brand" href={location.pathname} title="Open the explorer">
          <img src={assetURL("icon.svg")} alt="" />
          passlens
        </a>
        <a href={referenceOf()}>All passes</a>
        <div class="top-end">
          <ThemeButton />
        </div>
      </header>
      <div class="reference">
        <nav class="pass-index" aria-label="Passes" hidden={!pass}>
          {groupsOf(description).map(([title, passes]) => (
            <section key={title}>
              <h2 class="menu-heading">{title}</h2>
              {passes.map((each) => (
                <a key={each.name} href={referenceOf(each.name)} aria-current={each === pass ? "page" : undefined}>
                  {each.name}
                </a>
              ))}
            </section>
          ))}
        </nav>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
        <main key={name} ref={main} tabIndex={0}>
          {pass ? <PassPage library={library} pass={pass} /> : <Index description={description} unknown={name} />}
        </main>
      </div>
    </>
  );
}

function usePassName(): string {
  const [name, setName] = useState(passIn(location.hash));
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("hashchange", () => setName((old) => passIn(location.hash) ?? old), listening);
    return () => listening.abort();
  }, []);
  return name ?? "";
}

function Index({ description, unknown }: { description: Description; unknown: string }) {
  return (
    <article aria-busy={false}>
      <h1>Passes</h1>
      {unknown && (
        <p class="caveat" role="alert">
          <Icon name="warning" />
          <span>
            passlens has no pass <code>{unknown}</code>.
          </span>
        </p>
      )}
      <p class="hint">
        Any of these can stand in a pipeline. A back end's passes on machine IR need its instruction selection before
        them.
      </p>
      {groupsOf(description).map(([title, passes]) => (
        <section key={title}>
          <h2>{title}</h2>
          <dl class="pass-table">
            {passes.map(({ name, purpose, fidelity }) => (
              <div key={name}>
                <dt>
                  <a href={referenceOf(name)}>
                    <code>{name}</code>
                  </a>
                </dt>
                <dd>{purpose}</dd>
                <dd>
                  <FidelityLine fidelity={fidelity} llvm={description.llvm} />
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </article>
  );
}

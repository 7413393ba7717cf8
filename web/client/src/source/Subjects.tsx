import { useLayoutEffect, useRef } from "preact/hooks";
import type { Module } from "../protocol";
import { useApp } from "../state/app";
import { type Place, unitNamed } from "../state/place";
import { bytes } from "../ui/format";
import { frameSize } from "./modules";

/** Subjects lists a program's coroutines, and the functions in which clang may elide their frames. */
export function Subjects({ modules, place }: { modules: Module[]; place: Place }) {
  const { explorer } = useApp();
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [place.moduleIndex]);

  // A caller has several modules if clang elides its calls at different times.
  const isSame = (a: Module, b: Module) => a.subject === b.subject && a.caller === b.caller;
  const entry = (module: Module, index: number) => {
    const unit = unitNamed(module, module.subject);
    const size = frameSize(module);
    const isListed = modules.findIndex((other) => isSame(other, module)) === index;
    const show = () =>
      explorer.look({ module: index, unit: module.subject, step: undefined, from: undefined, selection: undefined });
    return (
      isListed && (
        <button
          key={index}
          type="button"
          title={`${unit?.label}${unit?.line ? `, line ${unit.line}` : ""}`}
          aria-current={isSame(module, place.module) || undefined}
          onClick={show}
        >
          <code>{unit?.label}</code>
          {size !== undefined && <span class="aside">{bytes(size)}</span>}
        </button>
      )
    );
  };
  return (
    <div class="subjects" ref={list}>
      {["Coroutines", "Callers"].map((heading, isCaller) => {
        const isOfGroup = (module: Module) => Boolean(module.caller) === Boolean(isCaller);
        return (
          modules.some(isOfGroup) && (
            <section key={heading} aria-label={heading}>
              <h2>{heading}</h2>
              {modules.map((module, index) => isOfGroup(module) && entry(module, index))}
            </section>
          )
        );
      })}
    </div>
  );
}

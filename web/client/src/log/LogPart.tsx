import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

type Parts = typeof import("./parts");

const parts = signal<Parts | "unfetched" | null>(null);

/** LogPart is one of the components that only a log needs. They are fetched when the first is shown. */
export function LogPart({ name }: { name: keyof Parts }) {
  useEffect(() => {
    void import("./parts")
      .catch(() => "unfetched" as const)
      .then((fetched) => {
        parts.value = fetched;
      });
  }, []);
  if (parts.value === "unfetched") return <p class="menu-empty">This could not be fetched. Reload the page.</p>;
  const Part = parts.value?.[name];
  return Part ? <Part /> : null;
}

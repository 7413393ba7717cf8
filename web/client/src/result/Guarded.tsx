import type { ComponentChildren } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import type { Screen } from "../state/screen";

/** Guarded keeps a fault in one view from the rest of the page, and tries again with the next screen. */
export function Guarded({ screen, children }: { screen: Screen; children: ComponentChildren }) {
  const [fault, retry] = useErrorBoundary((cause) => reportError(cause));
  useLayoutEffect(() => void (fault && retry()), [screen]);
  if (!fault) return <>{children}</>;
  return (
    <div class="empty" role="alert">
      <p>This view could not be drawn, which is a fault of passlens. Your text is kept, and the other views work.</p>
      <code>{String(fault)}</code>
    </div>
  );
}

import { Headline, paddingFact } from "../pictures/Headline";
import type { AsyncContext, CallerBuffer, Layout } from "../protocol";
import type { StepPicture } from "../state/place";
import type { Screen } from "../state/screen";
import { bytes, counted, figure } from "../ui/format";

/** Whether a log gave the frame's size and nothing of what is in it. */
export function isSizeOnly(layout: Layout): boolean {
  return Boolean(layout.notes?.some(({ code }) => code === "log.frame-size"));
}

export function Summary({ screen, layout, picture }: { screen: Screen; layout: Layout; picture: StepPicture }) {
  const { abi, buffer, context } = layout.coroutine ?? {};
  const fields = layout.fields?.filter((field) => field.role !== "padding").length ?? 0;
  const contents = isSizeOnly(layout) ? [] : [counted(fields, "field"), paddingFact(layout.padding)];
  const facts = [`align ${layout.align}`, ...contents, abi && `${abi} ABI`];
  return (
    <Headline screen={screen} picture={picture} facts={facts}>
      {buffer && <BufferFit buffer={buffer} layout={layout} />}
      {context && <ContextParts context={context} layout={layout} />}
    </Headline>
  );
}

function BufferFit({ buffer, layout }: { buffer: CallerBuffer; layout: Layout }) {
  const offered = `the caller's buffer of ${bytes(buffer.size)}, align ${buffer.align}`;
  const whole = Math.max(buffer.size, layout.size, 1);
  return (
    <div class="storage">
      <p>
        <strong class={buffer.fits ? "inside" : "overflows"}>{buffer.fits ? "Fits" : "Does not fit"}</strong> in{" "}
        {offered}
        {buffer.fits ? ", so nothing is allocated." : ": the frame is allocated, and the buffer holds a pointer to it."}
      </p>
      <Gauge whole={whole} parts={[{ name: "buffer", size: buffer.size, role: "header" }]} />
      <Gauge whole={whole} parts={[{ name: "frame", size: layout.size, role: "variable" }]} />
    </div>
  );
}

function ContextParts({ context, layout }: { context: AsyncContext; layout: Layout }) {
  const { header, frameOffset, size, align } = context;
  return (
    <div class="storage">
      <p>
        The async context is <strong>{bytes(size)}</strong>, align {align}: a header of {bytes(header)}, then the frame
        at offset {figure(frameOffset)}.
      </p>
      <Gauge
        whole={size}
        parts={[
          { name: "header", size: header, role: "header" },
          { name: "padding", size: frameOffset - header, role: "padding" },
          { name: "frame", size: layout.size, role: "variable" },
          { name: "padding", size: size - frameOffset - layout.size, role: "padding" },
        ]}
      />
    </div>
  );
}

function Gauge({ whole, parts }: { whole: number; parts: { name: string; size: number; role: string }[] }) {
  return (
    <div class="gauge" aria-hidden="true">
      {parts
        .filter((part) => part.size > 0)
        .map(({ name, size, role }) => (
          <span class={`role-${role}`} style={{ width: `${(100 * size) / whole}%` }} title={`${name}: ${bytes(size)}`}>
            <small>
              {name} {figure(size)}
            </small>
          </span>
        ))}
    </div>
  );
}

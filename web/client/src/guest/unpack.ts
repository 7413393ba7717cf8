// The one script that a report has in the open. It unpacks the report's files, and starts the viewer among them.

async function unpack(slot: HTMLElement) {
  const packed = await fetch(`data:;base64,${slot.textContent}`);
  const content = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).blob();
  slot.dataset.url = URL.createObjectURL(content.slice(0, content.size, slot.dataset.type));
  slot.textContent = "";
}

function urlOf(name: string): string {
  const url = document.getElementById(name)?.dataset.url;
  if (!url) throw new Error(`it lacks ${name}`);
  return url;
}

function link(rel: string, href: string) {
  return document.head.appendChild(Object.assign(document.createElement("link"), { rel, href }));
}

try {
  if (!document.getElementById("end")) throw new Error("its end is missing");
  await Promise.all([...document.querySelectorAll<HTMLElement>("script[data-type]")].map(unpack));
  link("icon", urlOf("icon.svg"));
  await new Promise((resolve) => link("stylesheet", urlOf("app.css")).addEventListener("load", resolve));
  await import(urlOf("report.js"));
} catch (cause) {
  const why = cause instanceof Error ? cause.message : cause;
  document
    .getElementById("app")
    ?.replaceChildren(`This report is damaged or was cut short (${why}). Ask for it again.`);
}

export {};

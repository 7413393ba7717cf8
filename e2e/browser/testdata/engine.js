// Gives the page callEngine, which talks to an engine in a worker of its own, as the viewer does.
(async () => {
  const script = document.querySelector("script[type=module][src]").src;
  const module = await WebAssembly.compileStreaming(fetch(new URL("engine.wasm", script)));
  let worker;
  window.callEngine = (method, params, input) =>
    new Promise((resolve) => {
      if (!worker) {
        worker = new Worker(new URL("worker.js", script), { type: "module" });
        worker.postMessage({ module });
      }
      worker.onmessage = ({ data }) => {
        if (data.reply) resolve(JSON.parse(new TextDecoder().decode(data.reply)));
        if (!data.trap) return;
        worker.terminate();
        worker = undefined;
        resolve({ error: `trap: ${data.trap}` });
      };
      worker.postMessage({ message: new TextEncoder().encode(`${JSON.stringify({ method, params })}\n${input}`) });
    });
  return true;
})()

// Gives the page askEngine, which sends a message, or the last one again, to an engine in a worker of its own.
(async () => {
  const script = document.querySelector("script[type=module][src]").src;
  const module = await WebAssembly.compileStreaming(fetch(new URL("engine.wasm", script)));
  let worker;
  let last;
  window.askEngine = (message = last) =>
    new Promise((resolve) => {
      last = message;
      if (!worker) {
        worker = new Worker(new URL("worker.js", script), { type: "module" });
        worker.postMessage({ module });
      }
      worker.onmessage = ({ data }) => {
        if (data.reply) resolve(new TextDecoder().decode(data.reply));
        if (!data.trap) return;
        worker.terminate();
        worker = undefined;
        resolve(JSON.stringify({ error: `trap: ${data.trap}` }));
      };
      worker.postMessage({ message: new TextEncoder().encode(message) });
    });
  return true;
})()

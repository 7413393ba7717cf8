// Gives the messages of the page's clang for a command, through its worker alone.
async (command, files) => {
  const asset = (name) => new URL(name, document.querySelector("script[src]").src);
  const worker = new Worker(asset("clang.js"), { type: "module" });
  const ask = (message) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => data.progress || resolve(data);
      worker.postMessage(message);
    });
  window.kit ??= (await ask({ fetch: await (await fetch(asset("clang.json"))).json() })).kit;
  worker.postMessage({ kit: window.kit });
  const { outcome } = await ask({ command, files });
  worker.terminate();
  return outcome.messages;
}

// The tests put this before the worker's own code. It makes the engine's progress import trap or hang
// during a run whose input asks for that, which leaves the instance as broken or as busy as a real fault would.
{
  let fault;
  addEventListener("message", ({ data }) => {
    const text = new TextDecoder().decode(data.message);
    if (text.startsWith('{"method":"run"')) fault = /; fault: (\w+)/.exec(text)?.[1];
  });
  const Instance = WebAssembly.Instance;
  WebAssembly.Instance = function (module, imports) {
    const progress = (done, total) => {
      imports.passlens.progress(done, total);
      if (fault === "trap") throw new WebAssembly.RuntimeError("unreachable");
      while (fault === "hang");
    };
    return new Instance(module, { ...imports, passlens: { progress } });
  };
}

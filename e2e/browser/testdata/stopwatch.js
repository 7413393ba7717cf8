// Times the page from inside, so that no figure has the test's own round trips in it. It runs before the page's scripts.
globalThis.stopwatch = {
  /** Resolves to the time at which a change of the document first makes a condition true. */
  when(holds) {
    return new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        // The observer runs before any paint, and reading a size makes the browser lay the page out.
        document.body.getBoundingClientRect();
        resolve(performance.now());
      });
      observer.observe(document, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
    });
  },

  /** Resolves to the time from an event until the page, having been busy, shows the outcome. */
  async outcomeOf(type) {
    const start = new Promise((resolve) => addEventListener(type, resolve, { once: true, capture: true }));
    let wasBusy = false;
    const end = await this.when(() => {
      const isBusy = document.querySelector("main").ariaBusy === "true";
      wasBusy ||= isBusy;
      return wasBusy && !isBusy;
    });
    return end - (await start).timeStamp;
  },

  /** Selects the digit of the first "align 4" or "align 8" from a line on, and returns the other digit. */
  selectAlignment(line) {
    const { view } = document.querySelector(".editor").shadowRoot.querySelector(".cm-content").cmTile.root;
    const { from } = view.state.doc.line(line);
    const found = /, align ([48])\b/.exec(view.state.sliceDoc(from));
    const head = from + found.index + found[0].length;
    view.focus();
    view.dispatch({ selection: { anchor: head - 1, head }, scrollIntoView: true });
    return found[1] === "4" ? "8" : "4";
  },

  /** Makes each key seem to come a second after the last, so that none waits for a pause in typing. It spoils all times. */
  skipPauses() {
    const now = performance.now.bind(performance);
    let keys = 0;
    addEventListener("keydown", () => keys++, { capture: true });
    performance.now = () => now() + 1000 * keys;
  },

  /** Starts a worker of the page's own engine, and gives a function that calls it. */
  async startEngine() {
    const near = (name) => new URL(name, document.querySelector("script[type=module]").src);
    const worker = new Worker(near("worker.js"), { type: "module" });
    worker.postMessage({ module: await WebAssembly.compileStreaming(fetch(near("engine.wasm"))) });
    const callers = [];
    worker.onmessage = ({ data }) => {
      if (data.progress) return;
      const { resolve, reject } = callers.shift();
      const { result, error } = data.trap ? { error: data.trap } : JSON.parse(new TextDecoder().decode(data.reply));
      if (error) reject(new Error(error));
      else resolve(result);
    };
    return (method, params, input = "") => {
      const message = new TextEncoder().encode(`${JSON.stringify({ method, params })}\n${input}`);
      worker.postMessage({ message }, [message.buffer]);
      return new Promise((resolve, reject) => callers.push({ resolve, reject }));
    };
  },

  /** Times a run, and the fetching of every unit's lines at the input and at each step that changed it. */
  async everyStep(call, source) {
    const start = performance.now();
    const { modules, error } = await call("run", {}, source);
    if (error) throw new Error(error.message);
    const [{ units, steps }] = modules;
    const texts = steps.flatMap(({ changes = [] }, step) => {
      const names = step ? changes.map(({ unit }) => unit) : units.filter(({ first }) => !first).map(({ name }) => name);
      return names.map(async (unit) => {
        const { rows } = await call("diff", { unit, from: step, to: step });
        return rows.map(({ after }) => after.text).join("\n");
      });
    });
    await Promise.all(texts);
    return performance.now() - start;
  },
};

stopwatch.firstPicture = stopwatch.when(() => document.querySelector(".frame-size"));

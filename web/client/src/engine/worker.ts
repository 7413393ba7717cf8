import { ConsoleStdout, File, OpenFile, WASI } from "@bjorn3/browser_wasi_shim";
import type { FromWorker, ToWorker } from "./messages";

interface Reactor {
  memory: WebAssembly.Memory;
  _initialize(): void;
  passlens_buffer(size: number): number;
  passlens_call(): number;
  passlens_reply(): number;
}

/** The start of what Go's runtime printed; it names the cause of a trap, which the exception does not. */
let printed = "";
let reactor: Reactor | undefined;

/** Each time that a memory grows, the browser may collect garbage. Pages that are never touched cost nothing. */
const firstPages = (96 << 20) / (64 << 10);

function post(message: FromWorker, transfer: Transferable[] = []) {
  self.postMessage(message, { transfer });
}

function start(module: WebAssembly.Module): Reactor {
  const output = ConsoleStdout.lineBuffered((line) => {
    printed ||= line;
  });
  const wasi = new WASI([], [], [new OpenFile(new File([])), output, output], { debug: false });
  const instance = new WebAssembly.Instance(module, {
    wasi_snapshot_preview1: wasi.wasiImport,
    passlens: { progress: (done: number, total: number) => post({ progress: { done, total } }) },
  });
  const exports = instance.exports as unknown as Reactor;
  exports.memory.grow(firstPages);
  wasi.initialize({ exports });
  return exports;
}

function call(engine: Reactor, message: Uint8Array): Uint8Array<ArrayBuffer> {
  // Any export may grow the memory, so its buffer is read anew after each.
  const room = engine.passlens_buffer(message.length) >>> 0;
  new Uint8Array(engine.memory.buffer, room, message.length).set(message);
  const length = engine.passlens_call() >>> 0;
  const reply = engine.passlens_reply() >>> 0;
  return new Uint8Array(engine.memory.buffer, reply, length).slice();
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      reactor = start(data.module);
    } else if (reactor) {
      const reply = call(reactor, data.message);
      post({ reply }, [reply.buffer]);
    }
  } catch (cause) {
    reactor = undefined;
    const isFull = printed.includes("out of memory");
    post({ trap: isFull ? "it ran out of memory, of which the limit is 1 GiB" : printed || String(cause) });
  }
};

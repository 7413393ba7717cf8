import { ConsoleStdout, File, OpenFile, WASI } from "@bjorn3/browser_wasi_shim";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  passlens_buffer(size: number): number;
  passlens_call(): number;
  passlens_reply(): number;
}

export interface Listener {
  progress(done: number, total: number): void;
  /** Takes each line that Go's runtime prints. */
  print(line: string): void;
}

/** Reactor answers a message in the caller's thread, or throws if the instance traps. */
export type Reactor = (message: Uint8Array) => Uint8Array<ArrayBuffer>;

/** Each time that a memory grows, the browser may collect garbage. Pages that are never touched cost nothing. */
const firstPages = (96 << 20) / (64 << 10);

export function startReactor(module: WebAssembly.Module, { progress, print }: Listener): Reactor {
  const output = ConsoleStdout.lineBuffered(print);
  const wasi = new WASI([], [], [new OpenFile(new File([])), output, output], { debug: false });
  const instance = new WebAssembly.Instance(module, {
    wasi_snapshot_preview1: wasi.wasiImport,
    passlens: { progress },
  });
  const exports = instance.exports as unknown as Exports;
  exports.memory.grow(firstPages);
  wasi.initialize({ exports });
  return (message) => {
    // Any export may grow the memory, so its buffer is read anew after each.
    const room = exports.passlens_buffer(message.length) >>> 0;
    new Uint8Array(exports.memory.buffer, room, message.length).set(message);
    const length = exports.passlens_call() >>> 0;
    const reply = exports.passlens_reply() >>> 0;
    return new Uint8Array(exports.memory.buffer, reply, length).slice();
  };
}

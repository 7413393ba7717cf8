import { readFileSync } from "node:fs";
import { File, OpenFile, WASI } from "@bjorn3/browser_wasi_shim";
import { type Engine, Refusal } from "../src/engine/engine";
import type { Reply } from "../src/protocol";

interface Reactor {
  memory: WebAssembly.Memory;
  _initialize(): void;
  passlens_buffer(size: number): number;
  passlens_call(): number;
  passlens_reply(): number;
}

/** The engine that `make build` made, in this thread. */
export function builtEngine(): Engine {
  const code = readFileSync(new URL("../../../static/assets/built/engine.wasm", import.meta.url));
  const streams = [0, 1, 2].map(() => new OpenFile(new File([])));
  const wasi = new WASI([], [], streams, { debug: false });
  const imports = { wasi_snapshot_preview1: wasi.wasiImport, passlens: { progress() {} } };
  const exports = new WebAssembly.Instance(new WebAssembly.Module(code), imports).exports as unknown as Reactor;
  wasi.initialize({ exports });
  const call = async (method: string, params: unknown, input = "") => {
    const message = Buffer.from(`${JSON.stringify({ method, params })}\n${input}`);
    const room = exports.passlens_buffer(message.length);
    new Uint8Array(exports.memory.buffer, room).set(message);
    const length = exports.passlens_call();
    const at = exports.passlens_reply();
    const reply: Reply = JSON.parse(Buffer.from(exports.memory.buffer, at, length).toString());
    if (reply.error) throw new Refusal(reply.error);
    return reply.result ?? null;
  };
  return { call, generation: 0 } as unknown as Engine;
}

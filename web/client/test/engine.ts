import { readFileSync } from "node:fs";
import { type Engine, Refusal } from "../src/engine/engine";
import { startReactor } from "../src/engine/reactor";
import { parseReply } from "../src/engine/reply";

/** The engine that `make build` made, in this thread. */
export function builtEngine(): Engine {
  const code = readFileSync(new URL("../../../static/assets/built/engine.wasm", import.meta.url));
  const reactor = startReactor(new WebAssembly.Module(code), { progress() {}, print: console.error });
  const call = async (method: string, params: unknown, input = "") => {
    const reply = await parseReply(reactor(Buffer.from(`${JSON.stringify({ method, params })}\n${input}`)));
    if (reply.error) throw new Refusal(reply.error);
    return reply.result ?? null;
  };
  return { call, generation: 0 } as unknown as Engine;
}

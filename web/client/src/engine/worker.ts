import type { FromWorker, ToWorker } from "./messages";
import { type Reactor, startReactor } from "./reactor";

/** The start of what Go's runtime printed; it names the cause of a trap, which the exception does not. */
let printed = "";
let reactor: Reactor | undefined;
/** Calls can come before the engine does. */
const waiting: Uint8Array[] = [];

function post(message: FromWorker, transfer: Transferable[] = []) {
  self.postMessage(message, { transfer });
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("message" in data) waiting.push(data.message);
    else
      reactor = startReactor(data.module, {
        progress: (done, total) => post({ progress: { done, total } }),
        print: (line) => {
          printed ||= line;
        },
      });
    if (!reactor) return;
    for (const message of waiting.splice(0)) {
      const reply = reactor(message);
      post({ reply }, [reply.buffer]);
    }
  } catch (cause) {
    reactor = undefined;
    const isFull = printed.includes("out of memory");
    post({ trap: isFull ? "it ran out of memory, of which the limit is 1 GiB" : printed || String(cause) });
  }
};

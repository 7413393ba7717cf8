import { fetchKit } from "./download";
import { runClang } from "./driver";
import type { FromWorker, ToWorker } from "./messages";
import type { Installation } from "./process";
import { untar } from "./tar";

let installation: Promise<Installation> | undefined;

function post(message: FromWorker) {
  self.postMessage(message);
}

async function answer(message: ToWorker) {
  if ("fetch" in message) {
    post({ kit: await fetchKit(message.fetch, (progress) => post({ progress })) });
  } else if ("kit" in message) {
    const { program, headers } = message.kit;
    installation = headers.arrayBuffer().then((archive) => ({ program, usr: untar(archive) }));
  } else if (installation) {
    post({ outcome: runClang(await installation, message) });
  }
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  answer(data).catch((cause: Error) => post({ failure: cause.message }));
};

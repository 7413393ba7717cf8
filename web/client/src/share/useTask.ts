import { useState } from "preact/hooks";
import { messageOf } from "../ui/format";

/** Runs one slow action at a time, and keeps why the last one failed. */
export function useTask() {
  const [running, setRunning] = useState<string | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  const start = async (name: string, action: () => unknown) => {
    if (running) return;
    setRunning(name);
    setFailure(null);
    try {
      await action();
    } catch (cause) {
      setFailure(messageOf(cause));
    }
    setRunning(null);
  };
  return { running, failure, start };
}

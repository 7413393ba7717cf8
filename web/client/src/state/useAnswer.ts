import { useEffect, useState } from "preact/hooks";
import type { Query, Run } from "../engine/compiler";
import type { Params, Result } from "../protocol";
import { useApp } from "./app";

/** The engine's answer to a question that only one component has. The last answer stays until the next arrives. */
export function useAnswer<M extends Query>(run: Run, method: M, params: Params<M>): Result<M> | null {
  const { explorer } = useApp();
  const [answer, setAnswer] = useState<Result<M> | null>(null);
  useEffect(() => {
    let isWanted = true;
    void explorer.ask(run, method, params).then((result) => isWanted && result !== null && setAnswer(result));
    return () => {
      isWanted = false;
    };
  }, [run, method, JSON.stringify(params)]);
  return answer;
}

import { assetURL } from "../assets";
import { Stopped } from "../engine/engine";
import type { Plan } from "./plan";
import type { Shape } from "./shape";

const keptPlans = 16;

/** Planner lays out one shape at a time, in a worker that is fetched when the first is asked for. */
export class Planner {
  private worker?: Worker;
  private reject?: (cause: Error) => void;
  private readonly plans = new Map<string, Plan>();

  /** The same shape gives the same object. */
  async plan(shape: Shape): Promise<Plan> {
    const key = JSON.stringify(shape);
    const plan = this.plans.get(key) ?? (await this.ask(shape));
    this.plans.delete(key);
    this.plans.set(key, plan);
    for (const oldest of [...this.plans.keys()].slice(0, -keptPlans)) this.plans.delete(oldest);
    return plan;
  }

  /** Ends the layout that is under way, if one is. */
  stop(cause: Error = new Stopped()) {
    if (!this.reject) return;
    this.worker?.terminate();
    this.reject(cause);
    this.worker = this.reject = undefined;
  }

  private ask(shape: Shape): Promise<Plan> {
    this.worker ??= new Worker(assetURL("layout.js"));
    const { worker } = this;
    return new Promise((resolve, reject) => {
      this.reject = reject;
      worker.onerror = () => this.stop(new Error("the graph could not be laid out"));
      worker.onmessage = ({ data }: MessageEvent<Plan>) => {
        this.reject = undefined;
        resolve(data);
      };
      worker.postMessage(shape);
    });
  }
}

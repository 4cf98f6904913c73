import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { JoustRules } from "../../rules/games/joust/ruleset-schema.ts";
import type { Precision } from "../../rules/games/joust/solver/survey.ts";
import { Failure, messageOf } from "../failure.ts";
import type { Job, Tasks } from "./solver-thread.ts";

const MAX_THREADS = 8;

/** Runs the solver on as many cores as there are. */
export class SolverPool {
  private readonly threads = Array.from(
    { length: Math.min(MAX_THREADS, availableParallelism()) },
    () => new Worker(new URL("./solver-thread.js", import.meta.url)),
  );
  private readonly idle = [...this.threads];
  private readonly waiting: ((thread: Worker) => void)[] = [];

  constructor(readonly precision: Precision) {}

  /** `subject` names the riders, for the error if they cannot be solved. After an error, close the pool. */
  async run<Task extends keyof Tasks>(
    task: Task,
    rules: JoustRules,
    riders: Parameters<Tasks[Task]>[1],
    subject: string,
  ): Promise<ReturnType<Tasks[Task]>> {
    const thread = this.idle.pop() ?? (await new Promise<Worker>((resolve) => this.waiting.push(resolve)));
    thread.postMessage({ task, rules: JSON.stringify(rules), riders, precision: this.precision } satisfies Job);
    const [result] = await once(thread, "message").catch((error) => {
      const hint = error instanceof RangeError && this.precision === "exact" ? " Try --precision close." : "";
      throw new Failure(`Cannot solve ${subject}: ${messageOf(error)}.${hint}`);
    });
    const next = this.waiting.shift();
    if (next) next(thread);
    else this.idle.push(thread);
    return result;
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.terminate()));
  }
}

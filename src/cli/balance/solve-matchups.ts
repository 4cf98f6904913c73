import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { JoustRules } from "../../rules/games/joust/ruleset-schema.ts";
import { MATCHUPS, type Survey } from "../../rules/games/joust/solver/survey.ts";
import { Failure, messageOf } from "../failure.ts";

const MAX_THREADS = 8;

/** Solves every matchup, on as many cores as there are. */
export async function solveMatchups(rules: JoustRules, progress: (done: number) => void): Promise<Survey[]> {
  const queue = MATCHUPS.entries();
  const surveys: Survey[] = [];
  let done = 0;
  const threads = Array.from(
    { length: Math.min(MAX_THREADS, availableParallelism()) },
    () => new Worker(new URL("./solver-thread.js", import.meta.url), { workerData: rules }),
  );
  async function work(thread: Worker): Promise<void> {
    for (const [index, matchup] of queue) {
      thread.postMessage(matchup);
      [surveys[index]] = await once(thread, "message").catch((error) => {
        throw new Failure(`Cannot solve ${matchup.join(" against ")}: ${messageOf(error)}.`);
      });
      progress(++done);
    }
  }
  try {
    progress(0);
    await Promise.all(threads.map(work));
    return surveys;
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}

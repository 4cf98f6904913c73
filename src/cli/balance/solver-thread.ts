// Runs in a worker thread, and does each task that it is sent.
import { parentPort } from "node:worker_threads";
import { advantageBetween, chanceBetween } from "../../rules/games/joust/lab/duel.ts";
import type { JoustRules } from "../../rules/games/joust/ruleset-schema.ts";
import { type Precision, survey } from "../../rules/games/joust/solver/survey.ts";

export interface Tasks {
  survey: typeof survey;
  chance: typeof chanceBetween;
  advantage: typeof advantageBetween;
}

export interface Job {
  task: keyof Tasks;
  /** As JSON. */
  rules: string;
  riders: unknown;
  precision: Precision;
}

const TASKS: Tasks = { survey, chance: chanceBetween, advantage: advantageBetween };

/** The grid solver caches riders by their ruleset's object, so jobs on the same rules share one. */
let latest: { json: string; rules: JoustRules } | undefined;

parentPort?.on("message", ({ task, rules, riders, precision }: Job) => {
  if (latest?.json !== rules) latest = { json: rules, rules: JSON.parse(rules) };
  parentPort?.postMessage(TASKS[task](latest.rules, riders as never, precision));
});

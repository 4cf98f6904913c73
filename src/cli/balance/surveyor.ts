// A thread that solves the matchups it is sent.
import { parentPort, workerData } from "node:worker_threads";
import type { JoustRules } from "../../rules/joust/ruleset.ts";
import { type Matchup, survey } from "../../rules/joust/solver/survey.ts";

parentPort?.on("message", (matchup: Matchup) => parentPort?.postMessage(survey(workerData as JoustRules, matchup)));

// Runs in a worker thread, and solves each matchup that it is sent.
import { parentPort, workerData } from "node:worker_threads";
import type { JoustRules } from "../../rules/games/joust/ruleset-schema.ts";
import { type Matchup, survey } from "../../rules/games/joust/solver/survey.ts";

parentPort?.on("message", (matchup: Matchup) => parentPort?.postMessage(survey(workerData as JoustRules, matchup)));

// A web worker: it analyses the one match that it is sent.
import { analyseJoust, type JoustAnalysis } from "tiltyard/rules";
import type { MatchRecord } from "../../../replay/verify-with-rules.ts";

/** The share of the work that is done, or the result. */
export type Report = number | JoustAnalysis;

const report = (message: Report) => postMessage(message);

addEventListener("message", ({ data: { start, steps } }: MessageEvent<MatchRecord>) => {
  report(analyseJoust(start as Parameters<typeof analyseJoust>[0], steps, { onProgress: report }));
});

import type { JoustAnalysis } from "tiltyard/rules";
import type { MatchRecord } from "../../../replay/verify-with-rules.ts";
import type { Report } from "./worker.ts";

const FAILED = "The analysis could not be run. Check your connection and try again, or reload the page.";

/** Analyses a joust off the main thread. Aborting stops the work at once. */
export function runAnalysis(
  record: MatchRecord,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<JoustAnalysis> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url));
  return new Promise<JoustAnalysis>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = () => reject(new Error(FAILED));
    worker.onmessage = ({ data }: MessageEvent<Report>) =>
      typeof data === "number" ? onProgress(data) : resolve(data);
    worker.postMessage(record);
  }).finally(() => worker.terminate());
}

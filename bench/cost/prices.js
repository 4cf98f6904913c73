import { packageConfig } from "../../dist/cli/config/read.js";

/** Cloudflare's paid plan beyond its allowances, in US dollars for a million of each. */
const USD = {
  workerRequest: 0.3,
  cpuMs: 0.02,
  objectRequest: 0.15,
  gbSecond: 12.5,
  rowWritten: 1,
  rowRead: 0.001,
  gbMonth: 200_000,
  gbLogged: 250_000,
};
const OBJECT_GB = 0.128;
const SOCKET_EVENTS_PER_REQUEST = 20;

/** What cannot be counted off Cloudflare. */
const ASSUMED = { cpuMsPerRequest: 3, awakeMsPerEvent: 30, bytesPerLogLine: 2400 };

/** Unless wrangler.toml turns them off, Cloudflare logs every request, call, alarm and socket event. */
const { observability } = packageConfig().toml;
const LOGS_INVOCATIONS = observability?.enabled && observability.logs?.invocation_logs !== false;

export const sum = (amounts = {}) => Object.values(amounts).reduce((total, each) => total + each, 0);

/** Returns each line's count for one match, and its price for a million. */
export function billFor(counts) {
  const { workerRequests, objectRequests, socketEvents, timerMs, rowsWritten, rowsRead, logLines, bytesKept } = counts;
  const invocations = sum(workerRequests) + sum(objectRequests) + sum(socketEvents);
  const awakeSeconds = (sum(timerMs) + ASSUMED.awakeMsPerEvent * (sum(objectRequests) + sum(socketEvents))) / 1000;
  const lines = {
    "Worker requests": [sum(workerRequests), USD.workerRequest + ASSUMED.cpuMsPerRequest * USD.cpuMs],
    "Object requests": [sum(objectRequests) + sum(socketEvents) / SOCKET_EVENTS_PER_REQUEST, USD.objectRequest],
    "Awake seconds": [awakeSeconds, OBJECT_GB * USD.gbSecond],
    "Rows written": [sum(rowsWritten), USD.rowWritten],
    "Rows read": [sum(rowsRead), USD.rowRead],
    "Log lines": [sum(logLines) + (LOGS_INVOCATIONS ? invocations : 0), (ASSUMED.bytesPerLogLine / 1e9) * USD.gbLogged],
  };
  const priced = Object.entries(lines).map(([line, [count, price]]) => [line, { count, usd: count * price }]);
  return {
    lines: Object.fromEntries(priced),
    usd: priced.reduce((total, [, { usd }]) => total + usd, 0),
    usdForAMonthKept: (sum(bytesKept) / 1e9) * USD.gbMonth,
  };
}

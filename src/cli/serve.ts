import { resolve } from "node:path";
import { Failure, printable } from "./failure.ts";
import { type ServerOptions, startServer } from "./local/server.ts";
import { defaultWorker, projectWorker } from "./local/worker.ts";
import { findProject } from "./project/find.ts";
import { interruption, stopWithParent } from "./signals.ts";

export async function serve(options: ServerOptions): Promise<void> {
  const project = findProject();
  if (project && process.env.npm_lifecycle_event === "start") stopWithParent();
  const worker = project ? await projectWorker(project) : defaultWorker();
  const server = await startServer(worker, options);
  // Listen before printing, since a program that reads the banner may send a signal at once.
  const interrupted = interruption();
  const key = process.env.TILTYARD_OPERATOR_KEY ? "from TILTYARD_OPERATOR_KEY" : server.operatorKey;
  const games = worker.games ? `\n  Games          ${printable(worker.games.join(", "))}` : "";
  console.log(`Tiltyard is ready at ${server.url}${games}
  Play           ${server.url}/
  API reference  ${server.url}/docs
  Data           ${resolve(options.data)}
  Operator key   ${key}
  See a match    npx tiltyard demo ${server.url}`);
  const crash = await Promise.race([server.crashed, interrupted]);
  await server.stop().catch(() => undefined);
  if (crash)
    throw new Failure(`The Workers runtime stopped (${crash}). Every acknowledged move is on disk; start again.`);
}

import { resolve } from "node:path";
import { Failure } from "./failure.ts";
import { type ServerOptions, startServer } from "./local/server.ts";
import { interruption } from "./signals.ts";

export async function serve(options: ServerOptions): Promise<void> {
  const server = await startServer(options);
  // Before the banner, since whoever reads it may signal at once.
  const interrupted = interruption();
  const key = process.env.TILTYARD_OPERATOR_KEY ? "from TILTYARD_OPERATOR_KEY" : server.operatorKey;
  console.log(`Tiltyard is ready at ${server.url}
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

import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:net";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { Miniflare, type WorkerOptions } from "miniflare";
import { Failure, messageOf } from "../failure.ts";
import { assetOptions, workerOptions } from "./config.ts";
import { databaseWorker } from "./database.ts";
import { lockFolder } from "./lock.ts";
import { migrate } from "./migrate.ts";
import { loadSecrets } from "./secrets.ts";
import type { LocalWorker } from "./worker.ts";
import { superviseWorkerd } from "./workerd.ts";

export interface ServerOptions {
  host: string;
  /** 0 takes any free one. */
  port: number;
  data: string;
  rateLimits: boolean;
  /** Keeps the Worker's log off the terminal. */
  quiet?: boolean;
}

export interface LocalServer {
  url: string;
  operatorKey: string;
  /** Resolves with the signal or exit code if the runtime stops unexpectedly. */
  crashed: Promise<string>;
  stop(): Promise<void>;
}

/** Checked here because workerd reports a taken port with a C++ stack trace. */
async function checkPort(host: string, port: number): Promise<void> {
  const probe = createServer().listen(port, host);
  try {
    await once(probe, "listening");
    await once(probe.close(), "close");
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    throw new Failure(
      taken
        ? `Port ${port} is in use. Choose another with --port.`
        : `Cannot listen on ${host}:${port}: ${messageOf(error)}`,
    );
  }
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Failure(`Cannot use ${folder} for data: ${messageOf(error)}`);
  }
}

/**
 * Migrates in a separate runtime, before the port opens. Otherwise clients could query an old schema, and their retries
 * after a crash could delay the migration until workerd closed its connection.
 */
async function prepareDatabase(folder: string, { d1Databases }: WorkerOptions): Promise<void> {
  const stopSupervising = superviseWorkerd(() => {});
  const miniflare = new Miniflare({
    host: "127.0.0.1",
    port: 0,
    cf: false,
    defaultPersistRoot: folder,
    workers: [databaseWorker(d1Databases)],
  });
  try {
    await migrate(miniflare);
  } finally {
    stopSupervising();
    await miniflare.dispose();
  }
}

/** Runs the Worker on workerd, with its Durable Objects and D1 on disk. */
export async function startServer(worker: LocalWorker, options: ServerOptions): Promise<LocalServer> {
  const { host, port, data, rateLimits, quiet } = options;
  const folder = resolve(data);
  makeFolder(folder);
  const unlock = await lockFolder(folder);
  await checkPort(host, port);
  const secrets = loadSecrets(folder, process.env);
  const main = workerOptions(process.env, { ...secrets, ...(!rateLimits && { RATE_LIMITS: "off" }) }, worker);
  await prepareDatabase(folder, main);
  let stopSupervising = () => {};
  const crashed = new Promise<string>((onCrash) => {
    stopSupervising = superviseWorkerd(onCrash);
  });
  const miniflare = new Miniflare({
    host,
    port,
    cf: false,
    defaultPersistRoot: folder,
    handleRuntimeStdio(...streams: Readable[]) {
      for (const stream of streams) quiet ? stream.resume() : stream.pipe(process.stderr);
    },
    workers: [assetOptions(worker), main],
  });
  const stop = async () => {
    stopSupervising();
    await miniflare.dispose();
    unlock();
  };
  try {
    const { origin } = await miniflare.ready;
    const health = await miniflare.dispatchFetch(`${origin}/v1/health`);
    const { detail } = (await health.json()) as { detail?: string };
    if (health.status === 503) throw new Failure(detail ?? "The server is not healthy.");
    return { url: origin, operatorKey: secrets.TILTYARD_OPERATOR_KEY, crashed, stop };
  } catch (error) {
    await stop().catch(() => undefined);
    throw error;
  }
}

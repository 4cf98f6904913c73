import { fileURLToPath } from "node:url";
import { Miniflare } from "miniflare";
import { workerOptions } from "../../dist/cli/local/config.js";
import { databaseWorker } from "../../dist/cli/local/database.js";
import { migrate } from "../../dist/cli/local/migrate.js";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Assumed: how long a webhook's receiver takes to answer. */
export const RECEIVER_MS = 100;

export const SETTINGS = {
  TILTYARD_OPERATOR_KEY: "operator",
  TILTYARD_TOKEN_SECRET: "0".repeat(32),
  TILTYARD_SIGNING_KEY: "07".repeat(32),
  RATE_LIMITS: "off",
  KEEP_MATCHES_DAYS: "30",
  RECEIVER_MS,
};

/** A metered server, in memory. Counts are `{meter: {where: amount}}`. */
export class Meter {
  total = {};

  async start() {
    const worker = workerOptions({}, SETTINGS);
    const modules = [{ type: "ESModule", path: at("meter-worker.js") }, ...worker.modules];
    this.miniflare = new Miniflare({
      cf: false,
      workers: [{ ...worker, modulesRoot: at("../.."), modules }, databaseWorker(worker.d1Databases)],
    });
    this.url = (await this.miniflare.ready).origin;
    await migrate(this.miniflare);
    return this;
  }

  /** Lets whatever is under way finish, and then time pass. Returns what was counted since the last call. */
  async pass(seconds = 0) {
    const counts = await (await fetch(`${this.url}/meter?ms=${seconds * 1000}`)).json();
    for (const [meter, amounts] of Object.entries(counts)) {
      this.total[meter] ??= {};
      for (const [where, amount] of Object.entries(amounts)) {
        if (amount > 0) this.total[meter][where] = (this.total[meter][where] ?? 0) + amount;
      }
    }
    return counts;
  }

  async uncounted(work) {
    await this.pass();
    const before = structuredClone(this.total);
    const result = await work();
    await this.pass();
    this.total = before;
    return result;
  }

  stop() {
    return this.miniflare.dispose();
  }
}

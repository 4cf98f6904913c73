import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

process.once("SIGINT", () => process.exit(130));
process.once("SIGTERM", () => process.exit(143));

/** The arguments that start Tiltyard, by default with its limits lifted. */
export const tiltyard =
  (flags = ["--no-rate-limits"]) =>
  (data, port) => [at("../dist/cli/main.js"), "serve", "--port", String(port), "--data", data, ...flags];

export const peer =
  (name, { stores = true } = {}) =>
  (data) => [at(`peers/${name}.js`), ...(stores ? [data] : [])];

/** A local server in its own process, on loopback. It is ready when it prints its address. */
export class Server {
  operatorKey = crypto.randomUUID();
  #data = mkdtempSync(join(tmpdir(), "tiltyard-bench-"));
  #port = 0;
  #child = null;
  #command = null;

  constructor(command = tiltyard()) {
    this.#command = command;
  }

  async start() {
    const env = { ...process.env, TILTYARD_OPERATOR_KEY: this.operatorKey, NODE_ENV: "production" };
    this.#child = spawn(process.execPath, this.#command(this.#data, this.#port), {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    // It has a process group of its own, which Ctrl-C does not reach.
    const kill = () => this.#signal("SIGKILL");
    process.once("exit", kill);
    this.#child.once("exit", () => process.off("exit", kill));
    this.url = await new Promise((resolve, reject) => {
      this.#child.stdout.on("data", (text) => {
        const [url] = /http:\S+/.exec(text) ?? [];
        if (url) resolve(url);
      });
      this.#child.once("exit", () => reject(new Error("The server did not start")));
    });
    this.#port = Number(new URL(this.url).port);
    return this;
  }

  /** Frozen, its leftover work waits for its own next round, and is not charged to another server's. */
  freeze() {
    this.#signal("SIGSTOP");
  }

  thaw() {
    this.#signal("SIGCONT");
  }

  #signal(signal) {
    if (this.#child.exitCode === null && this.#child.signalCode === null) process.kill(-this.#child.pid, signal);
  }

  /** A power cut, and a start on the same port and data. */
  async restart() {
    await this.#end("SIGKILL");
    await new Promise((resolve) => setTimeout(resolve, 500));
    await this.start();
  }

  async stop() {
    await this.#end("SIGTERM");
    rmSync(this.#data, { recursive: true, force: true, maxRetries: 5 });
  }

  async #end(signal) {
    if (this.#child.exitCode !== null || this.#child.signalCode !== null) return;
    this.thaw();
    this.#child.kill(signal);
    await once(this.#child, "exit");
  }
}

export async function whileRunning(servers, work) {
  await Promise.all(servers.map((server) => server.start()));
  try {
    return await work();
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

/** A local server in its own process, on loopback, with its limits lifted. */
export class Server {
  operatorKey = crypto.randomUUID();
  #data = mkdtempSync(join(tmpdir(), "tiltyard-bench-"));
  #port = 0;
  #child = null;

  async start() {
    const args = [MAIN, "serve", "--port", String(this.#port), "--data", this.#data, "--no-rate-limits"];
    const env = { ...process.env, TILTYARD_OPERATOR_KEY: this.operatorKey };
    this.#child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "ignore"] });
    const [banner] = await Promise.race([once(this.#child.stdout, "data"), once(this.#child, "exit")]);
    this.url = /http:\S+/.exec(String(banner))?.[0];
    if (!this.url) throw new Error("The server did not start");
    this.#port = Number(new URL(this.url).port);
    return this;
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
    this.#child.kill(signal);
    await once(this.#child, "exit");
  }
}

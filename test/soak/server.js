import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** `tiltyard serve` in a process of its own, on loopback. It always comes back on the same port and data. */
export class Server {
  operatorKey = crypto.randomUUID();
  #data = mkdtempSync(join(tmpdir(), "tiltyard-soak-"));
  #port = "0";
  #child;
  #closed;

  async start() {
    const args = [MAIN, "serve", "--port", this.#port, "--data", this.#data];
    const env = { ...process.env, TILTYARD_OPERATOR_KEY: this.operatorKey };
    this.#child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "pipe"] });
    this.#closed = once(this.#child, "close");
    let stderrTail = "";
    this.#child.stderr.on("data", (chunk) => {
      stderrTail = (stderrTail + chunk).slice(-2000);
      if (process.env.SOAK_LOG) process.stderr.write(chunk);
    });
    const [banner] = await Promise.race([once(this.#child.stdout, "data"), this.#closed]);
    this.url = /http:\S+/.exec(String(banner))?.[0];
    if (!this.url) throw new Error(`The server did not start: ${stderrTail}`);
    this.#port = new URL(this.url).port;
  }

  /** The server's runtime is killed with it. */
  async kill(signal = "SIGKILL") {
    this.#child?.kill(signal);
    await this.#closed;
  }

  async remove() {
    await this.kill("SIGTERM");
    rmSync(this.#data, { recursive: true, force: true, maxRetries: 5 });
  }
}

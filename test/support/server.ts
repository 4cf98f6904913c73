import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const MAIN = join(ROOT, "dist/cli/main.js");
const SERVE = [process.execPath, MAIN, "serve"];

export const newFolder = () => mkdtempSync(join(tmpdir(), "tiltyard-test-"));
export const removeFolder = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

/** Removed when the test ends. A concurrent test must pass its context's own `onTestFinished`. */
export function temporaryFolder(whenFinished = onTestFinished) {
  const folder = newFolder();
  whenFinished(() => removeFolder(folder));
  return folder;
}

function launch(command, args, { env = {}, cwd = ROOT, input = "" } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("TILTYARD_"));
  const child = spawn(command, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  // A command need not read its input.
  child.stdin.on("error", () => undefined).end(input);
  return { child, output, exited: once(child, "close").then(([code]) => ({ code, ...output })) };
}

/** Runs a program, and returns `{code, stdout, stderr}`. The options are `env`, `cwd`, `input` and `timeoutMs`. */
export async function run(command, args, { timeoutMs = 50_000, ...options } = {}) {
  const { child, exited } = launch(command, args, options);
  const limit = setTimeout(() => child.kill("SIGKILL"), timeoutMs);
  return exited.finally(() => clearTimeout(limit));
}

/** Runs the built command line. */
export const tiltyard = (args, options) => run(process.execPath, [MAIN, ...args], options);

/**
 * Starts the built `tiltyard serve`. Without `data` it gets a folder of its own, which `stop` removes.
 * `command` is another way to start it, such as `npm start --`. `stop(signal)` and `exited` resolve to `{code, stdout, stderr}`.
 */
export async function startServer({
  data = undefined,
  port = 0,
  args = [],
  env = {},
  cwd = ROOT,
  command = SERVE,
} = {}) {
  const folder = data ?? newFolder();
  const [program, ...words] = [...command, "--port", String(port), "--data", folder, ...args];
  const { child, output, exited } = launch(program, words, { env, cwd });
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    const ending = await exited;
    if (!data) removeFolder(folder);
    return ending;
  };
  const banner = await new Promise((resolve) => {
    child.stdout.on("data", () => {
      const found = /ready at (?<url>\S+).*Operator key +(?<key>[^\n]+)\n/s.exec(output.stdout);
      if (found) resolve(found.groups);
    });
    void exited.then(() => resolve(null));
  });
  if (!banner) throw new Error(`The server did not start: ${(await stop()).stderr}`);
  return {
    url: banner.url,
    port: Number(new URL(banner.url).port),
    operatorKey: env.TILTYARD_OPERATOR_KEY ?? banner.key,
    data: folder,
    pid: child.pid,
    exited,
    stop,
  };
}

// Runs the pinned Wrangler.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { stripVTControlCharacters } from "node:util";

// Not its bin/wrangler.js, which reports success when a signal has killed the program.
const PROGRAM = createRequire(import.meta.url).resolve("wrangler");

// Without a terminal to read it asks nothing, so "show" cannot be declined and still exit with 0.
const STDIO = { read: ["ignore", "pipe", "pipe"], show: ["ignore", "inherit", "inherit"], ask: "inherit" };

export class WranglerFailed extends Error {}

export function wranglerFor(configPath, accountId) {
  function run(manner, args, env) {
    const { status, signal, error, stdout, stderr } = spawnSync(
      process.execPath,
      [PROGRAM, ...args, "--config", configPath],
      {
        cwd: dirname(configPath),
        stdio: STDIO[manner],
        encoding: "utf8",
        maxBuffer: 2 ** 26,
        env: {
          ...process.env,
          ...(accountId && { CLOUDFLARE_ACCOUNT_ID: accountId }),
          // At any other level its JSON is missing, or mixed with other lines.
          WRANGLER_LOG: "log",
          // The banner looks for updates on the network.
          WRANGLER_HIDE_BANNER: "true",
          ...env,
        },
      },
    );
    if (status === 0) return stripVTControlCharacters(stdout ?? "");
    const said = error?.message ?? stripVTControlCharacters(`${stdout ?? ""}${stderr ?? ""}`).trim();
    const ending = signal ? `was stopped by ${signal}` : said ? `failed:\n${said}` : "failed, and says why above.";
    throw new WranglerFailed(`"wrangler ${args.join(" ")}" ${ending}`);
  }

  function json(...args) {
    const text = run("read", args);
    try {
      // A notice, such as that of a proxy, may come first.
      return JSON.parse(text.slice(text.search(/^[[{]/m)));
    } catch {
      throw new Error(`"wrangler ${args.join(" ")}" did not print JSON:\n${text}`);
    }
  }

  return { run, json };
}

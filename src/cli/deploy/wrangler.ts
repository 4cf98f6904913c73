// Runs the version of Wrangler that this package depends on.
import { type StdioOptions, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { stripVTControlCharacters } from "node:util";

// Not its bin/wrangler.js, which reports success when a signal has killed the program.
const PROGRAM = createRequire(import.meta.url).resolve("wrangler");

// Wrangler exits with 0 when the user declines a prompt. Without standard input it shows no prompts.
const STDIO = {
  capture: ["ignore", "pipe", "pipe"],
  show: ["ignore", "inherit", "inherit"],
  interactive: "inherit",
} satisfies Record<string, StdioOptions>;

export class WranglerFailed extends Error {}

export class Wrangler {
  constructor(
    private readonly configPath: string,
    private readonly accountId?: string,
  ) {}

  /** Returns the standard output, if it was captured. */
  run(mode: keyof typeof STDIO, args: string[], env: NodeJS.ProcessEnv = {}): string {
    const { status, signal, error, stdout, stderr } = spawnSync(
      process.execPath,
      [PROGRAM, ...args, "--config", this.configPath],
      {
        cwd: dirname(this.configPath),
        stdio: STDIO[mode],
        encoding: "utf8",
        maxBuffer: 2 ** 26,
        env: {
          ...process.env,
          ...(this.accountId && { CLOUDFLARE_ACCOUNT_ID: this.accountId }),
          // At any other level its JSON is missing, or mixed with other lines.
          WRANGLER_LOG: "log",
          // The banner looks for updates on the network.
          WRANGLER_HIDE_BANNER: "true",
          ...env,
        },
      },
    );
    if (status === 0) return stripVTControlCharacters(stdout ?? "");
    const output = error?.message ?? stripVTControlCharacters(`${stdout ?? ""}${stderr ?? ""}`).trim();
    const ending = signal ? `was stopped by ${signal}` : output ? `failed:\n${output}` : "failed, and says why above.";
    throw new WranglerFailed(`"wrangler ${args.join(" ")}" ${ending}`);
  }

  json<T>(...args: string[]): T {
    const text = this.run("capture", args);
    try {
      // A notice, such as one about a proxy, may come before the JSON.
      return JSON.parse(text.slice(text.search(/^[[{]/m)));
    } catch {
      throw new Error(`"wrangler ${args.join(" ")}" did not print JSON:\n${text}`);
    }
  }
}

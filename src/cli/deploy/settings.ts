import { settingsOf } from "../../platform/settings.ts";
import { GameCatalog } from "../../rules/game/catalog.ts";
import type { Game } from "../../rules/game/contract.ts";
import type { Config } from "../config/read.ts";
import { messageOf } from "../failure.ts";
import { makeSecrets, SECRETS } from "../secrets.ts";

/** Either variable would send some of Wrangler's commands to another Worker than the one whose secrets were listed. */
export function checkEnvironment(): void {
  const variable = ["CLOUDFLARE_ENV", "WRANGLER_CI_OVERRIDE_NAME"].find((name) => process.env[name]);
  if (variable) throw new Error(`Unset ${variable}. For a second deployment, use --config.`);
}

/** Runs the Worker's own check, since one wrong setting would make a live server answer 503 to everything. */
export function checkSettings({ path, toml: { vars } }: Config, games: readonly Game[]): void {
  const misplaced = ["LOCAL", ...SECRETS].find((name) => name in vars);
  if (misplaced) throw new Error(`${misplaced} must not be under [vars] in ${path}.`);
  try {
    settingsOf({ ...vars, ...makeSecrets(SECRETS), games: new GameCatalog(games) });
  } catch (error) {
    throw new Error(`Under [vars] in ${path}, ${messageOf(error)}.`);
  }
}

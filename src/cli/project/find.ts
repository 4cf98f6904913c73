import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Failure, messageOf } from "../failure.ts";

/** A studio's own server, as `tiltyard init` makes it. Its package.json has `"tiltyard": {"games": FILE}`. */
export interface Project {
  root: string;
  /** The module that exports `games`, relative to the root. */
  gamesFile: string;
  configFile: string;
}

function markerIn(manifest: string): { games?: unknown } | undefined {
  let text = "";
  try {
    text = new TextDecoder().decode(readFileSync(manifest));
    return JSON.parse(text)?.tiltyard;
  } catch (error) {
    // Ignoring a damaged project would run the built-in games on its data, and retire its unfinished matches.
    if (/"tiltyard"\s*:\s*\{/.test(text)) throw new Failure(`${manifest} is not JSON: ${messageOf(error)}`);
    return undefined;
  }
}

/** The project that a folder is in, or null. As in npm, the nearest package.json decides. */
export function findProject(folder: string = process.cwd()): Project | null {
  const root = resolve(folder);
  const manifest = join(root, "package.json");
  if (!existsSync(manifest)) return dirname(root) === root ? null : findProject(dirname(root));
  const marker = markerIn(manifest);
  if (typeof marker !== "object" || marker === null) return null;
  if (typeof marker.games !== "string") {
    throw new Failure(`In ${manifest}, "tiltyard" must name the file of games, such as {"games": "src/games.ts"}.`);
  }
  return { root, gamesFile: marker.games, configFile: join(root, "wrangler.toml") };
}

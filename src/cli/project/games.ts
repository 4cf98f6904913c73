import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { GameCatalog } from "../../rules/game/catalog.ts";
import type { Game } from "../../rules/game/contract.ts";
import { GAMES } from "../../rules/games/index.ts";
import { Failure, messageOf } from "../failure.ts";
import { MANIFEST } from "../package.ts";
import type { Project } from "./find.ts";

export const UNKNOWN_GAME_HINT = "Run this in the folder of the project that has the game.";

/** The server builds its schemas from the games' own, which is safe only if both use the same zod. */
function checkZod({ root }: Project): void {
  let manifest: string;
  try {
    manifest = createRequire(join(root, "package.json")).resolve("zod/package.json");
  } catch {
    throw new Failure(`The project's dependencies are not installed. Run "npm install" in ${root}.`);
  }
  const [found, wanted] = [JSON.parse(readFileSync(manifest, "utf8")).version, MANIFEST.dependencies.zod];
  if (found === wanted) return;
  throw new Failure(
    `The project has zod ${found}, but must share Tiltyard's ${wanted}. Run "npm install --save-exact zod@${wanted}".`,
  );
}

async function importGames(project: Project): Promise<unknown> {
  // Imported here, so that commands outside a project start without esbuild.
  const { bundle } = await import("./bundle.ts");
  const { code } = await bundle(project, project.gamesFile);
  try {
    return (await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`)).games;
  } catch (error) {
    throw new Failure(`${project.gamesFile} failed while it was loading: ${messageOf(error)}`);
  }
}

/** The games that a project lists. It fails, saying why, unless a server could host them. */
export async function loadGames(project: Project): Promise<readonly Game[]> {
  checkZod(project);
  const games = await importGames(project);
  if (!Array.isArray(games)) {
    throw new Failure(`${project.gamesFile} must export a list called games, as in "export const games = [myGame];".`);
  }
  try {
    new GameCatalog(games);
  } catch (error) {
    throw new Failure(`${project.gamesFile}: ${messageOf(error)}`);
  }
  return games;
}

/** The games whose transcripts can be replayed: a project's own, and each built-in one whose id it does not use. */
export async function knownGames(project: Project | null): Promise<readonly Game[]> {
  const own = project ? await loadGames(project) : [];
  return [...own, ...GAMES.filter(({ id }) => !own.some((game) => game.id === id))];
}

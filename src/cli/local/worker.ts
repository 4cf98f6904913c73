import { checkForMissingLines } from "../config/missing-lines.ts";
import { type Config, classesIn, packageConfig, readConfig } from "../config/read.ts";
import { Failure } from "../failure.ts";
import type { Project } from "../project/find.ts";

/** The Worker that a local server runs. */
export interface LocalWorker {
  config: Config;
  /** A project's bundle. Without it, the config's `main` is already a bundle. */
  code?: string;
  /** The ids of a project's games. */
  games?: string[];
}

export function defaultWorker(): LocalWorker {
  return { config: packageConfig() };
}

/** Checks a project and builds its Worker, so that a broken one fails before any data is opened. */
export async function projectWorker(project: Project): Promise<LocalWorker> {
  // Imported here, so that the default server starts without esbuild and the games' code.
  const { bundle } = await import("../project/bundle.ts");
  const { loadGames } = await import("../project/games.ts");
  const config = readConfig(project.configFile);
  checkForMissingLines(config);
  const games = await loadGames(project);
  const { code, exports } = await bundle(project, config.toml.main);
  const missing = classesIn(config.toml).filter((name) => !exports.includes(name));
  if (missing.length > 0) {
    throw new Failure(`Add this line to ${config.toml.main}:\n\nexport const { ${missing.join(", ")} } = server;`);
  }
  return { config, code, games: [...new Set(games.map(({ id }) => id))] };
}

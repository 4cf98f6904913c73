// `tiltyard init`
import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { packageConfig } from "../config/read.ts";
import { Failure, messageOf, printable } from "../failure.ts";
import { packagePath } from "../package.ts";
import { packageJson, projectName, workerEntry, wranglerToml } from "./files.ts";
import { sourceFor } from "./source.ts";

/** By default npm links to a folder, and then the project's games and Tiltyard would each load their own zod. */
const NPMRC =
  "# Install a copy of Tiltyard's folder, not a link, so that it shares this project's zod.\ninstall-links=true\n";

function checkEmpty(root: string): void {
  const existing = statSync(root, { throwIfNoEntry: false });
  if (!existing) return;
  if (!existing.isDirectory()) throw new Error("it is a file. Name a new or empty folder.");
  const [first] = readdirSync(root);
  if (first !== undefined) throw new Error(`it is not empty (it has ${first}). Name a new or empty folder.`);
}

/** Returns the project's dependency on Tiltyard. */
function writeProject(root: string): string {
  const name = projectName(basename(root));
  const { toml } = packageConfig();
  const source = sourceFor(root);
  cpSync(packagePath("template"), root, { recursive: true });
  // npm leaves a file called .gitignore out of a package.
  renameSync(join(root, "gitignore"), join(root, ".gitignore"));
  writeFileSync(join(root, "package.json"), packageJson(name, source.spec));
  writeFileSync(join(root, "wrangler.toml"), wranglerToml(name, toml));
  writeFileSync(join(root, "src/worker.ts"), workerEntry(toml));
  if (source.isFolder) writeFileSync(join(root, ".npmrc"), NPMRC);
  return source.spec;
}

function createProject(root: string): string {
  checkEmpty(root);
  const firstNewFolder = mkdirSync(root, { recursive: true });
  try {
    return writeProject(root);
  } catch (error) {
    const written = firstNewFolder ? [firstNewFolder] : readdirSync(root).map((name) => join(root, name));
    for (const path of written) rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

export function init(folder: string): void {
  const root = resolve(folder);
  let spec: string;
  try {
    spec = createProject(root);
  } catch (error) {
    throw new Failure(`Cannot make a project in ${root}: ${messageOf(error)}`);
  }
  console.log(
    printable(`Made the project ${projectName(basename(root))} in ${root}
It depends on Tiltyard from ${spec}

In that folder:
  npm install      installs it
  npm start        runs the server on this machine
  npm test         tests the games in src/games.ts
  npm run deploy   deploys it to Cloudflare`),
  );
}

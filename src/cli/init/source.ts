// Works out where this copy of Tiltyard came from, so that a new project can depend on the same one.
import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve, sep } from "node:path";
import { isClone, MANIFEST, packagePath } from "../package.ts";

export interface Source {
  /** The value for the project's `dependencies`. */
  spec: string;
  isFolder: boolean;
}

function localSource(path: string): Source | null {
  return existsSync(path) ? { spec: `file:${path}`, isFolder: statSync(path).isDirectory() } : null;
}

/**
 * The source of the copy in `folder`, from npm's record in node_modules/.package-lock.json. Null if there is no record,
 * as after a global install or one by another package manager, or if the file that it names has gone.
 */
export function recordedSource(folder: string): Source | null {
  const installer = folder.split(`${sep}node_modules${sep}`)[0] ?? folder;
  const lockFile = join(installer, "node_modules/.package-lock.json");
  if (!existsSync(lockFile)) return null;
  const entry = JSON.parse(readFileSync(lockFile, "utf8")).packages?.[relative(installer, folder).replaceAll(sep, "/")];
  if (!entry) return null;
  const { resolved, version } = entry as { resolved?: string; version: string };
  // npm can be set to leave a registry's address out of the record.
  if (!resolved || resolved.endsWith(`/-/tiltyard-${version}.tgz`)) return { spec: version, isFolder: false };
  if (resolved.startsWith("file:")) return localSource(resolve(installer, resolved.slice("file:".length)));
  // A tarball's URL, or a git URL that ends with its commit.
  return { spec: resolved, isFolder: false };
}

/** Packs this copy into the project's vendor folder. */
function vendoredSource(projectRoot: string): Source {
  const copy = mkdtempSync(join(tmpdir(), "tiltyard-pack-"));
  try {
    cpSync(packagePath(""), copy, { recursive: true, filter: (path) => resolve(path) !== packagePath("node_modules") });
    // Packing runs the prepare script, which an installed copy does not have the files for.
    writeFileSync(join(copy, "package.json"), JSON.stringify({ ...MANIFEST, scripts: undefined }, null, 2));
    execSync("npm pack --no-dry-run --pack-destination .", { cwd: copy, stdio: "pipe" });
    const tarball = `tiltyard-${MANIFEST.version}.tgz`;
    mkdirSync(join(projectRoot, "vendor"));
    cpSync(join(copy, tarball), join(projectRoot, "vendor", tarball));
    return { spec: `file:vendor/${tarball}`, isFolder: false };
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

/** It never guesses a registry, where the same name and version could be another package. */
export function sourceFor(projectRoot: string): Source {
  const folder = resolve(packagePath(""));
  return (isClone() ? localSource(folder) : recordedSource(folder)) ?? vendoredSource(projectRoot);
}

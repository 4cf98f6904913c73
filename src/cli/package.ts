import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The absolute path of a file in this package. This module is two folders deep, in both src and dist. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export interface Manifest {
  version: string;
  engines: Record<string, string>;
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
}

/** This package's package.json. */
export const MANIFEST: Manifest = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));

/** False for an installed copy, which has neither the source nor the build scripts. */
export function isClone(): boolean {
  return existsSync(packagePath("scripts/ready.js"));
}

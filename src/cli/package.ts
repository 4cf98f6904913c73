import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A file that the package ships. This module is two folders deep, in src and in dist alike. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export const VERSION: string = JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/server.ts";

export const PAGES = readdirSync(join(ROOT, "docs"), { recursive: true })
  .filter((path) => path.endsWith(".md"))
  .map((path) => join("docs", path));

/** A page without its code listings. */
export const proseOf = (page) => readFileSync(join(ROOT, page), "utf8").replaceAll(/^```.*?^```$/gms, "");

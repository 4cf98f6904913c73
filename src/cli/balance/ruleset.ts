import { existsSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { GUIDE_FIELDS } from "../../rules/game/contract.ts";
import { withChanges } from "../../rules/game/ruleset-changes.ts";
import { CLASSIC } from "../../rules/games/joust/classic.ts";
import { type JoustRules, rulesetSchema } from "../../rules/games/joust/ruleset-schema.ts";
import { RULESETS } from "../../rules/games/joust/rulesets.ts";
import { EXIT, Failure } from "../failure.ts";
import { readJson } from "../read-json.ts";

const IDS = RULESETS.map(({ rules }) => rules.id).join(", ");

function builtIn(id: unknown): JoustRules | undefined {
  return RULESETS.find(({ rules }) => rules.id === id)?.rules;
}

function candidateIn(json: Record<string, unknown>, name: string): unknown {
  if (!("changes" in json)) {
    // Drop the fields that `GET /v1/rulesets/{id}` adds, so that its reply can be saved, edited and tried.
    const own = Object.entries(json).filter(([field]) => !GUIDE_FIELDS.some((each) => each === field));
    return { id: name, ...Object.fromEntries(own) };
  }
  const base = builtIn(json.base ?? CLASSIC.id);
  if (!base)
    throw new Failure(`The base in ${name} must be one of ${IDS}. To start from a custom one, give it in full.`);
  if (Object(json.changes) !== json.changes || Array.isArray(json.changes))
    throw new Failure(`The changes in ${name} must be an object.`);
  // Otherwise a misspelt "base" would be ignored, and classic would be solved without warning.
  const unknownField = Object.keys(json).find((field) => !["base", "changes", "description"].includes(field));
  if (unknownField !== undefined)
    throw new Failure(`Beside changes, ${name} may have base and description, but not ${unknownField}.`);
  return withChanges(base, json.changes as Record<string, unknown>, name);
}

export async function loadRuleset(source: string): Promise<JoustRules> {
  const known = builtIn(source);
  if (known) return known;
  const isUrl = /^https?:\/\//i.test(source);
  if (!isUrl && source !== "-" && !existsSync(source)) {
    const hint = "For a stored one, give its URL: SERVER/v1/rulesets/ID.";
    throw new Failure(`${source} is neither a file nor one of the joust's rulesets: ${IDS}. ${hint}`, EXIT.usage);
  }
  const parsed = rulesetSchema.safeParse(
    candidateIn(Object(await readJson(source, isUrl)), basename(source).slice(0, 100)),
  );
  if (parsed.success) return parsed.data;
  throw new Failure(`${source} is not a ruleset that can be played.${faultsIn(parsed.error)}`);
}

export function faultsIn({ issues }: z.ZodError): string {
  return issues
    .slice(0, 5)
    .map(({ path, message }) => `\n  ${path.join(".") || "at the top"}: ${message}`)
    .join("");
}

/** The fields of `to` that differ from those of `from`. */
function changesBetween(from: unknown, to: unknown): unknown {
  if (!from || !to || typeof to !== "object" || Array.isArray(to)) return to;
  const changed = Object.entries(to).filter(([key, value]) => !isDeepStrictEqual(Object(from)[key], value));
  return Object.fromEntries(changed.map(([key, value]) => [key, changesBetween(Object(from)[key], value)]));
}

/** A file that both `--ruleset` and `POST /v1/rulesets` take. */
export function rulesetFile(rules: JoustRules): string {
  const changes = changesBetween(CLASSIC, { ...rules, id: CLASSIC.id });
  return `${JSON.stringify({ base: CLASSIC.id, changes }, null, 2)}\n`;
}

import { z } from "zod";
import type { GameCatalog } from "../rules/game/catalog.ts";
import { type Ruleset, recommendedRulesetOf } from "../rules/game/contract.ts";
import { pushSettings } from "./push/settings.ts";
import { signInIssuersSetting } from "./sign-in-issuers.ts";

export const JURISDICTIONS = ["eu", "fedramp"] as const;

const MIN_SECRET_CHARACTERS = 32;

const secret = z.string("is missing").min(1, { error: "is missing", abort: true });
const onOff = z.enum(["on", "off"], 'must be "on" or "off"');
const hexKey = /^[0-9a-f]{64}$/;

const settingsSchema = z
  .object({
    TILTYARD_OPERATOR_KEY: secret,
    TILTYARD_TOKEN_SECRET: secret.min(MIN_SECRET_CHARACTERS, `needs ${MIN_SECRET_CHARACTERS} characters or more`),
    TILTYARD_SIGNING_KEY: secret.regex(hexKey, "must be 64 lowercase hex digits"),
    /** Set only by `tiltyard serve`. */
    LOCAL: onOff.default("off"),
    EDGE_CACHE: onOff.default("off"),
    /** On for a deployment that was restored from a backup of another. */
    FOREIGN_IDS: onOff.default("off"),
    JURISDICTION: z.enum(["", ...JURISDICTIONS], 'must be empty, "eu" or "fedramp"').default(""),
    GEAR: z.enum(["stated", "owned"], 'must be "stated" or "owned"').default("stated"),
    GUESTS: z.enum(["open", "unrated", "off"], 'must be "open", "unrated" or "off"').default("open"),
    /** Empty means the default ruleset of the ladder's game. */
    LADDER_RULESET: z.string().default(""),
    RATED_PER_PAIR_PER_DAY: z
      .union(
        [z.literal("off").transform(() => Number.POSITIVE_INFINITY), z.coerce.number().int().min(1)],
        'must be "off" or a whole number from 1',
      )
      .default(5),
    KEEP_MATCHES_DAYS: z
      .union(
        [z.literal("forever").transform(() => Number.POSITIVE_INFINITY), z.coerce.number().int().min(1).max(36_500)],
        'must be "forever" or a whole number from 1',
      )
      .default(Number.POSITIVE_INFINITY),
    PLAYER_WEBHOOKS: onOff.default("off"),
    SIGN_IN_URL: z
      .string()
      .refine(
        (url) => url === "" || (z.url().safeParse(url).success && !url.includes("#")),
        "must be empty, or a URL without #",
      )
      .default(""),
    SIGN_IN_ISSUERS: signInIssuersSetting,
    ...pushSettings,
    RATE_LIMITS: onOff.default("on"),
    RETIRED_SIGNING_KEYS: z
      .string()
      .default("")
      .transform((list) => list.split(/[\s,]+/).filter(Boolean))
      .refine((keys) => keys.every((key) => hexKey.test(key)), "must list public keys of 64 lowercase hex digits"),
  })
  .refine((all) => all.LOCAL === "on" || all.TILTYARD_OPERATOR_KEY.length >= MIN_SECRET_CHARACTERS, {
    path: ["TILTYARD_OPERATOR_KEY"],
    error: `needs ${MIN_SECRET_CHARACTERS} characters or more`,
  });

export type Settings = Omit<z.infer<typeof settingsSchema>, "LADDER_RULESET"> & { LADDER_RULESET: Ruleset };

/** An Env. Besides the games, it has the settings and secrets as unparsed text. */
type Source = { games: GameCatalog };

/** A configuration error. Its message names the secret or setting, but never includes the value. */
export class Misconfigured extends Error {
  /** An error thrown in an actor loses its class on the way to the Worker, but keeps its fields. */
  readonly misconfigured = true;
}

const parsed = new WeakMap<Source, Settings>();

export function settingsOf(env: Source): Settings {
  const known = parsed.get(env);
  if (known) return known;
  const { data, error } = settingsSchema.safeParse(env);
  if (error)
    throw new Misconfigured(error.issues.map(({ path, message }) => `${String(path[0])} ${message}`).join("; "));
  const settings = { ...data, LADDER_RULESET: ladderRuleset(env.games, data.LADDER_RULESET) };
  parsed.set(env, settings);
  return settings;
}

function ladderRuleset({ ladderGame: { rulesets } }: GameCatalog, id: string): Ruleset {
  const chosen = id === "" ? rulesets[0] : rulesets.find(({ rules }) => rules.id === id);
  if (chosen) return chosen.rules;
  if (id === "recommended") return recommendedRulesetOf({ rulesets });
  throw new Misconfigured(
    `LADDER_RULESET must be one of ${rulesets.map(({ rules }) => rules.id).join(", ")}, or recommended`,
  );
}

/** Whether rate limits and quotas apply. */
export function isLimited(env: Source): boolean {
  return settingsOf(env).RATE_LIMITS === "on";
}

/** Whether players may use only the items that they own. */
export function isOwnershipEnforced(env: Source): boolean {
  return settingsOf(env).GEAR === "owned";
}

/** Skips validation, so that the OpenAPI document is served even while another setting is invalid. */
export function isEdgeCacheOn(env: Source): boolean {
  return (env as { EDGE_CACHE?: string }).EDGE_CACHE === "on";
}

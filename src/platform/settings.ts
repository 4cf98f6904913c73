import { z } from "zod";
import { RULESETS } from "../rules/games/joust/rulesets.ts";
import type { Env } from "./env.ts";

const MIN_SECRET_CHARACTERS = 32;

const secret = z.string("is missing").min(1, { error: "is missing", abort: true });
const onOff = z.enum(["on", "off"], 'must be "on" or "off"');
const RULESET_IDS = RULESETS.map(({ rules }) => rules.id);
const hexKey = /^[0-9a-f]{64}$/;

const settingsSchema = z
  .object({
    TILTYARD_OPERATOR_KEY: secret,
    TILTYARD_TOKEN_SECRET: secret.min(MIN_SECRET_CHARACTERS, `needs ${MIN_SECRET_CHARACTERS} characters or more`),
    TILTYARD_SIGNING_KEY: secret.regex(hexKey, "must be 64 lowercase hex digits"),
    /** Set by `tiltyard serve` alone. */
    LOCAL: onOff.default("off"),
    GUESTS: z.enum(["open", "unrated", "off"], 'must be "open", "unrated" or "off"').default("open"),
    LADDER_RULESET: z
      .enum(RULESET_IDS, `must be one of ${RULESET_IDS.join(", ")}`)
      .default("classic")
      .transform((id) => (RULESETS.find(({ rules }) => rules.id === id) ?? RULESETS[0]).rules),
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

export type Settings = z.infer<typeof settingsSchema>;

/** Names each secret or setting that is missing or wrong, and never its value. */
export class Misconfigured extends Error {}

const parsed = new WeakMap<Env, Settings>();

export function settingsOf(env: Env): Settings {
  const known = parsed.get(env);
  if (known) return known;
  const { data, error } = settingsSchema.safeParse(env);
  if (error)
    throw new Misconfigured(error.issues.map(({ path, message }) => `${String(path[0])} ${message}`).join("; "));
  parsed.set(env, data);
  return data;
}

/** Whether rate limits and quotas apply. */
export function isLimited(env: Env): boolean {
  return settingsOf(env).RATE_LIMITS === "on";
}

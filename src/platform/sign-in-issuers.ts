// The setting SIGN_IN_ISSUERS: whose ID tokens sign a player in.
import { z } from "zod";

const MAX_ISSUERS = 20;
const MAX_AUDIENCES = 20;
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const ENTRY = "{issuer, audience, jwksUrl}";

/** Google writes its issuer with or without the scheme, depending on the library that asked for the token. */
export function canonicalIssuer(issuer: string): string {
  return issuer === "accounts.google.com" ? "https://accounts.google.com" : issuer;
}

export function isLoopback(url: string): boolean {
  return LOOPBACK_HOST.test(new URL(url).hostname);
}

function isKeysUrl(url: string): boolean {
  if (!z.url().safeParse(url).success) return false;
  const { protocol, username, password } = new URL(url);
  return username + password === "" && (protocol === "https:" || (protocol === "http:" && isLoopback(url)));
}

const text = (error: string) => z.string(error).trim().min(1, error);
const AUDIENCE = `must be your app's id, or a list of 1 to ${MAX_AUDIENCES} ids`;
const KEYS_URL = "must be an https URL without a password, or a loopback URL on a local server";

const issuerSchema = z.strictObject(
  {
    issuer: text('must be the "iss" of the tokens').transform(canonicalIssuer),
    audience: z.preprocess(
      (audience) => (typeof audience === "string" ? [audience] : audience),
      z.array(text(AUDIENCE), AUDIENCE).min(1, AUDIENCE).max(MAX_AUDIENCES, AUDIENCE),
    ),
    jwksUrl: z.string(KEYS_URL).refine(isKeysUrl, KEYS_URL),
    requireHashedNonce: z.boolean("must be true or false").default(false),
  },
  {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? `has the unknown field ${issue.keys.join(", ")}` : `must be ${ENTRY}`,
  },
);

const listSchema = z
  .array(issuerSchema, `must be a list of ${ENTRY}`)
  .max(MAX_ISSUERS, `may list at most ${MAX_ISSUERS} issuers`);

export type SignInIssuer = z.infer<typeof issuerSchema>;

function readIssuers(setting: unknown, context: z.RefinementCtx): SignInIssuer[] {
  let list = setting;
  try {
    if (typeof setting === "string") list = JSON.parse(setting.trim() || "[]");
  } catch {
    context.addIssue(`is not valid JSON. It must be a list of ${ENTRY}, with names and text in double quotes`);
    return z.NEVER;
  }
  const { data, error } = listSchema.safeParse(list);
  // A setting's error is reported without its path, so the message says where the mistake is.
  for (const { path, message } of error?.issues ?? []) {
    const [index, field] = path;
    const entry = typeof index === "number" ? `entry ${index + 1}` : "";
    context.addIssue([field === undefined ? entry : `${entry}: ${String(field)}`, message].join(" ").trim());
  }
  return data ?? z.NEVER;
}

/** JSON text, or the list itself if wrangler.toml gives it as a TOML array. */
export const signInIssuersSetting: z.ZodType<SignInIssuer[]> = z.unknown().default("").transform(readIssuers);

import { createPrivateKey } from "node:crypto";
import { z } from "zod";
import { isAllowedTokenUrl, isUrl } from "./addresses.ts";

const WHICH_FILE = "must be the whole JSON key file of a Firebase service account";

function isRsaKey(pem: string): boolean {
  try {
    return pem.startsWith("-----BEGIN PRIVATE KEY-----") && createPrivateKey(pem).asymmetricKeyType === "rsa";
  } catch {
    return false;
  }
}

function field(name: string): z.ZodString {
  const error = `has no ${name}: it ${WHICH_FILE}`;
  return z.string(error).min(1, { error, abort: true });
}

const serviceAccountSchema = z.object(
  {
    project_id: field("project_id"),
    client_email: field("client_email"),
    private_key: field("private_key").refine(isRsaKey, "has a private_key that is not an RSA key in PKCS #8 PEM"),
    token_uri: field("token_uri").refine(isAllowedTokenUrl, "has a token_uri that is not Google's").optional(),
  },
  WHICH_FILE,
);

export type ServiceAccount = z.infer<typeof serviceAccountSchema>;

function parseServiceAccount(text: string, context: z.RefinementCtx): ServiceAccount | null {
  if (text === "") return null;
  try {
    const { data, error } = serviceAccountSchema.safeParse(JSON.parse(text));
    if (data) return data;
    context.addIssue(error.issues[0]?.message ?? WHICH_FILE);
  } catch {
    // The parser's message would quote the secret.
    context.addIssue(`is not JSON: it ${WHICH_FILE}`);
  }
  return z.NEVER;
}

const isContact = (text: string) =>
  /^mailto:[^\s@]+@[^\s@]+$/.test(text) || (/^https:\/\/\S+$/.test(text) && isUrl(text));

export const pushSettings = {
  /** A secret. It turns FCM on. */
  TILTYARD_FCM_SERVICE_ACCOUNT: z.string("must be a secret, as text").trim().default("").transform(parseServiceAccount),
  /** Where a push service can reach the operator. It turns Web Push on. */
  WEB_PUSH_CONTACT: z
    .string()
    .trim()
    .refine((text) => text === "" || isContact(text), "must be empty, mailto:you@example.com or an https URL")
    .default(""),
};

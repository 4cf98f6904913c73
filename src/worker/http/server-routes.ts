import { z } from "zod";
import { pageSchema } from "../../api/common.ts";
import { settingsOf } from "../../platform/settings.ts";
import { describeKey, publicKeyOf } from "../../rules/referee/signature.ts";
import { signatureSchema } from "../../rules/referee/transcript.ts";
import { isMigrated } from "../../store/migrations.ts";
import { RefusalError } from "./context.ts";
import { type Route, route } from "./route.ts";

const health = route(
  {
    name: "getHealth",
    method: "get",
    path: "/v1/health",
    summary: "Check that the secrets are set and the database is migrated",
    reply: z.object({ status: z.literal("ok") }),
  },
  async ({ env }) => {
    if (await isMigrated(env.DB)) return { status: "ok" as const };
    const detail = 'The database lacks a migration. Run "wrangler d1 migrations apply DB --remote".';
    throw new RefusalError({ code: "unavailable", detail });
  },
);

const signingKeys = route(
  {
    name: "listSigningKeys",
    method: "get",
    path: "/v1/signing-keys",
    summary: "List the current and retired public keys that sign transcripts",
    reply: pageSchema(signatureSchema.omit({ value: true }).extend({ current: z.boolean() })),
  },
  ({ env }) => {
    const settings = settingsOf(env);
    const retired = settings.RETIRED_SIGNING_KEYS.map((key) => ({ ...describeKey(key), current: false }));
    return { items: [{ ...publicKeyOf(settings.TILTYARD_SIGNING_KEY), current: true }, ...retired], next: null };
  },
);

export const serverRoutes: Route[] = [health, signingKeys];

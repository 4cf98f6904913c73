import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { Failure } from "../failure.ts";

const secretsSchema = z.object({
  TILTYARD_OPERATOR_KEY: z.string(),
  TILTYARD_TOKEN_SECRET: z.string(),
  TILTYARD_SIGNING_KEY: z.string(),
});

export type Secrets = z.infer<typeof secretsSchema>;

export function readSecrets(folder: string): Secrets | null {
  const file = join(folder, "secrets.json");
  if (!existsSync(file)) return null;
  try {
    return secretsSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    throw new Failure(`${file} is damaged. Restore it, or delete it to have new secrets made.`);
  }
}

/** Made on the first start and kept with the data. One that is set in the environment is used instead. */
export function loadSecrets(folder: string, environment: NodeJS.ProcessEnv): Secrets {
  const secrets = readSecrets(folder) ?? makeSecrets(folder);
  for (const name of secretsSchema.keyof().options) secrets[name] = environment[name] || secrets[name];
  return secrets;
}

function makeSecrets(folder: string): Secrets {
  const hex = () => randomBytes(32).toString("hex");
  const secrets = { TILTYARD_OPERATOR_KEY: `tyo_${hex()}`, TILTYARD_TOKEN_SECRET: hex(), TILTYARD_SIGNING_KEY: hex() };
  const draft = join(folder, "secrets.json.new");
  writeFileSync(draft, `${JSON.stringify(secrets, null, 2)}\n`, { mode: 0o600, flush: true });
  renameSync(draft, join(folder, "secrets.json"));
  return secrets;
}

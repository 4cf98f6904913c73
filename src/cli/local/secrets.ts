import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { Failure } from "../failure.ts";
import { makeSecrets, SECRETS, type Secrets, writeSecrets } from "../secrets.ts";

const secretsSchema = z.object({
  TILTYARD_OPERATOR_KEY: z.string(),
  TILTYARD_TOKEN_SECRET: z.string(),
  TILTYARD_SIGNING_KEY: z.string(),
});

/** Null if no server has used the folder yet. */
export function readSecrets(folder: string): Secrets | null {
  const file = join(folder, "secrets.json");
  if (!existsSync(file)) return null;
  try {
    return secretsSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    throw new Failure(`${file} is damaged. Restore it, or delete it to have new secrets made.`);
  }
}

/** Secrets are made on the first start and kept with the data. An environment variable overrides the stored one. */
export function loadSecrets(folder: string, environment: NodeJS.ProcessEnv): Secrets {
  const secrets = readSecrets(folder) ?? createSecrets(folder);
  for (const name of SECRETS) secrets[name] = environment[name] || secrets[name];
  return secrets;
}

function createSecrets(folder: string): Secrets {
  const random = makeSecrets(SECRETS);
  const secrets = { ...random, TILTYARD_OPERATOR_KEY: `tyo_${random.TILTYARD_OPERATOR_KEY}` };
  writeSecrets(join(folder, "secrets.json"), secrets);
  return secrets;
}

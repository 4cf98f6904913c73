import { randomBytes } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export const SECRETS = ["TILTYARD_OPERATOR_KEY", "TILTYARD_TOKEN_SECRET", "TILTYARD_SIGNING_KEY"] as const;
export type SecretName = (typeof SECRETS)[number];
export type Secrets = Record<SecretName, string>;

export function makeSecrets<Name extends SecretName>(names: readonly Name[]): Record<Name, string> {
  return Object.fromEntries(names.map((name) => [name, randomBytes(32).toString("hex")])) as Record<Name, string>;
}

/** Writes atomically, to a file that only its owner can read. */
export function writeSecrets(file: string, secrets: Partial<Secrets>): void {
  const draft = `${file}.new`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  rmSync(draft, { force: true });
  writeFileSync(draft, `${JSON.stringify(secrets, null, 2)}\n`, { mode: 0o600, flush: true });
  renameSync(draft, file);
}

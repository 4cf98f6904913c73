// Makes a deployment's secrets, and keeps the only readable copy of them.
import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { makeSecrets, type SecretName, type Secrets, writeSecrets } from "../secrets.ts";
import { type Wrangler, WranglerFailed } from "./wrangler.ts";

export interface PreparedSecrets {
  toSend: Partial<Secrets>;
  /** Set only if the key is new: made by this run, or by an earlier run that failed. */
  operatorKey?: string;
  /** Null if no secret is new. */
  pendingFile: string | null;
  /** Gives the pending file its permanent name, and returns that. */
  markDeployed(): string;
}

/** Null if the Worker does not exist. Any other failure must stop the run, or live secrets would be replaced. */
export function deployedSecretNames(wrangler: Wrangler, workerName: string): string[] | null {
  try {
    return wrangler.json<{ name: string }[]>("secret", "list", "--format", "json").map(({ name }) => name);
  } catch (error) {
    if (error instanceof WranglerFailed && error.message.includes(`Worker "${workerName}" not found.`)) return null;
    throw error;
  }
}

function readPending(file: string): Partial<Secrets> {
  if (!existsSync(file)) return {};
  try {
    const secrets = JSON.parse(readFileSync(file, "utf8"));
    if (Object.values<string>(secrets).every((value) => /^[0-9a-f]{64}$/.test(value))) return secrets;
  } catch {
    // The parser's message would quote the secrets.
  }
  throw new Error(`${file} is damaged. Restore it, or move it away to have the missing secrets made afresh.`);
}

/**
 * New secrets are pending until a deployment succeeds, and a retry sends the same ones. After that their file is never
 * read, so a secret that was deleted because it leaked does not come back.
 */
export function prepareSecrets(folder: string, missing: readonly SecretName[]): PreparedSecrets {
  const pendingFile = join(folder, "secrets-pending.json");
  const pending: Partial<Secrets> = { ...makeSecrets(missing), ...readPending(pendingFile) };
  const anyPending = Object.keys(pending).length > 0;
  if (anyPending) writeSecrets(pendingFile, pending);
  return {
    toSend: Object.fromEntries(missing.map((name) => [name, pending[name]])),
    operatorKey: pending.TILTYARD_OPERATOR_KEY,
    pendingFile: anyPending ? pendingFile : null,
    markDeployed() {
      const file = join(folder, `secrets-${new Date().toISOString().replaceAll(":", "")}.json`);
      renameSync(pendingFile, file);
      return file;
    },
  };
}

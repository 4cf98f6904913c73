// Makes a deployment's secrets, and keeps the only readable copy of them.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const SECRETS = ["TILTYARD_OPERATOR_KEY", "TILTYARD_TOKEN_SECRET", "TILTYARD_SIGNING_KEY"];

export function makeSecrets(names) {
  return Object.fromEntries(names.map((name) => [name, randomBytes(32).toString("hex")]));
}

/** Whole or not at all, and for its owner alone. */
export function writePrivate(file, secrets) {
  const draft = `${file}.new`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  rmSync(draft, { force: true });
  writeFileSync(draft, `${JSON.stringify(secrets, null, 2)}\n`, { mode: 0o600, flush: true });
  renameSync(draft, file);
}

function readPending(file) {
  if (!existsSync(file)) return {};
  try {
    const secrets = JSON.parse(readFileSync(file, "utf8"));
    if (Object.values(secrets).every((value) => /^[0-9a-f]{64}$/.test(value))) return secrets;
  } catch {
    // The parser's message would quote the file.
  }
  throw new Error(`${file} is damaged. Restore it, or move it away to have the missing secrets made afresh.`);
}

/**
 * Secrets are pending until a deploy succeeds, and a retry sends the same ones. After that the copy is never read,
 * so that a secret which was deleted because it leaked does not come back.
 */
export function prepareSecrets(folder, missing) {
  const pending = join(folder, "secrets-pending.json");
  const kept = { ...makeSecrets(missing), ...readPending(pending) };
  const any = Object.keys(kept).length > 0;
  if (any) writePrivate(pending, kept);
  return {
    toSend: Object.fromEntries(missing.map((name) => [name, kept[name]])),
    operatorKey: kept.TILTYARD_OPERATOR_KEY,
    pending: any ? pending : null,
    /** Gives the copy's lasting name. */
    settle() {
      const copy = join(folder, `secrets-${new Date().toISOString().replaceAll(":", "")}.json`);
      renameSync(pending, copy);
      return copy;
    },
  };
}

// The description at the head of a backup, and whether a deployment can take that backup.
import { version } from "../../../package.json";
import { BACKUP_FORMAT, type Backup } from "../../api/backup.ts";
import { newId } from "../../durable/base/stubs.ts";
import type { Env } from "../../platform/env.ts";
import { derive, randomHex } from "../../platform/secrets.ts";
import { settingsOf } from "../../platform/settings.ts";
import { iso } from "../../rules/game/schemas.ts";
import { publicKeyOf } from "../../rules/referee/signature.ts";
import { BACKED_UP_TABLES } from "../../store/backup.ts";
import { LATEST_MIGRATION } from "../../store/migrations.ts";

function fingerprintsOf(env: Env): Backup["fingerprints"] {
  return {
    tokenSecret: derive(env, "backup").slice(0, 16),
    signingKey: publicKeyOf(settingsOf(env).TILTYARD_SIGNING_KEY).publicKey,
    objectIds: newId(env.MATCHES, "backup"),
  };
}

export function newBackup(env: Env): Backup {
  return {
    format: BACKUP_FORMAT,
    id: randomHex(16),
    takenAt: iso(Date.now()),
    version,
    migration: LATEST_MIGRATION,
    tables: BACKED_UP_TABLES.map(({ name }) => name),
    fingerprints: fingerprintsOf(env),
    hasForeignIds: settingsOf(env).FOREIGN_IDS === "on",
  };
}

function isNewer(backup: Backup): boolean {
  const isLaterVersion = backup.version.localeCompare(version, "en", { numeric: true }) > 0;
  return isLaterVersion || backup.format > BACKUP_FORMAT || backup.migration > LATEST_MIGRATION;
}

/** Lists what the operator must fix before this backup can be restored here. */
export function obstaclesTo(env: Env, backup: Backup, newSecrets: boolean): string[] {
  if (isNewer(backup)) {
    return [
      `The backup is from a newer Tiltyard (${backup.version}, with ${backup.migration}) than this one ` +
        `(${version}, with ${LATEST_MIGRATION}). Upgrade this deployment.`,
    ];
  }
  const [theirs, ours, settings] = [backup.fingerprints, fingerprintsOf(env), settingsOf(env)];
  const changed = [
    ...(theirs.tokenSecret === ours.tokenSecret ? [] : ["TILTYARD_TOKEN_SECRET"]),
    ...([ours.signingKey, ...settings.RETIRED_SIGNING_KEYS].includes(theirs.signingKey)
      ? []
      : ["TILTYARD_SIGNING_KEY"]),
  ];
  const obstacles: string[] = [];
  if (changed.length > 0 && !newSecrets) {
    obstacles.push(
      `The backup was taken under another ${changed.join(" and ")}. Set the old secrets here, or go on with --new-secrets.`,
    );
  }
  if ((theirs.objectIds !== ours.objectIds || backup.hasForeignIds) && settings.FOREIGN_IDS === "off") {
    obstacles.push(
      'The ids in the backup were made by another deployment. Set FOREIGN_IDS to "on" here, and leave it on.',
    );
  }
  return obstacles;
}

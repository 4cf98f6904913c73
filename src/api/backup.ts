import { z } from "zod";
import { REGIONS } from "../rules/regions.ts";
import { pageQuery } from "./common.ts";

/** The format version of the replies below, which make up a backup file. */
export const BACKUP_FORMAT = 1;

export const BACKUP_LIMITS = {
  objectsPerRequest: 50,
  /** The limit on the compressed data in one reply, and therefore on the size of one object. */
  dumpCharacters: 15 * 1024 * 1024,
  restoreBodyBytes: 16 * 1024 * 1024,
  rowsPerPage: 500,
  playersPerRebuild: 100,
} as const;

const PLAYER_ID = "[\\w-]{1,100}";
const hex = (digits: number) => z.string().regex(new RegExp(`^[0-9a-f]{${digits}}$`));
const cursor = pageQuery.shape.cursor;
const next = z.string().nullable().describe("Pass this as `cursor` to get the next page. Null on the last page.");

export const objectNameSchema = z
  .string()
  .regex(
    new RegExp(
      `^(player:${PLAYER_ID}|(match|tournament|webhook):[0-9a-f]{64}|lane:[0-9a-f]{64}:\\d{1,5}|ladders:all)$`,
    ),
    "Must be player:ID, match:ID, tournament:ID, webhook:ID, lane:WEBHOOK_ID:NUMBER or ladders:all",
  )
  .describe(
    "player:ID, match:ID, tournament:ID, webhook:ID, lane:WEBHOOK_ID:NUMBER for a webhook's extra lane, or ladders:all.",
  );

const links = z.array(objectNameSchema).describe("The objects that this data refers to.");
const batchOf = <T extends z.ZodType>(item: T) => z.array(item).min(1).max(BACKUP_LIMITS.objectsPerRequest);
const EXAMPLE_NAME = `player:${"5e".repeat(16)}`;

export const backupSchema = z
  .object({
    format: z.int(),
    id: hex(32),
    takenAt: z.iso.datetime(),
    version: z.string().regex(/^\d+\.\d+\.\d+/),
    migration: z.string().max(100).describe("The newest of the database's migrations."),
    tables: z.array(z.string().max(100)).max(100),
    fingerprints: z
      .object({ tokenSecret: hex(16), signingKey: hex(64), objectIds: hex(64) })
      .describe("Public values that differ if another deployment has other secrets, or makes other ids."),
    hasForeignIds: z.boolean().describe("Whether the deployment had FOREIGN_IDS on."),
  })
  .meta({ id: "Backup" });

export type Backup = z.infer<typeof backupSchema>;

const columns = z.array(z.string().max(100)).min(1).max(100);
const rows = z.array(z.array(z.union([z.string(), z.number(), z.null()]))).max(BACKUP_LIMITS.rowsPerPage);

export const tableQuery = z.object({ cursor });
export const tablePageSchema = z.object({ columns, rows, links, next });
export const rowsBody = z
  .strictObject({ columns, rows })
  .refine((page) => page.rows.every((row) => row.length === page.columns.length), {
    path: ["rows"],
    error: "Each row needs one value for each column",
  })
  .meta({ example: { columns: ["owner", "id", "events", "created_at"], rows: [] } });

export type TablePage = z.infer<typeof tablePageSchema>;
export type Rows = z.infer<typeof rowsBody>;

const dumpSchema = z
  .strictObject({
    region: z.enum(REGIONS).nullable().describe("Where to place the object."),
    chunks: z.array(z.string()).min(1).describe("The object's tables, compressed."),
  })
  .meta({ id: "ObjectDump" });

export type Dump = z.infer<typeof dumpSchema>;

export const namesBody = z
  .strictObject({ names: batchOf(objectNameSchema) })
  .meta({ example: { names: [EXAMPLE_NAME] } });

export const exportedSchema = z.object({
  items: z.array(
    z.object({
      name: objectNameSchema,
      dump: dumpSchema.nullable().describe("Null if the object holds nothing, or if there is a failure."),
      links,
      failure: z.string().optional().describe("Why the object could not be read. Request it again by itself."),
    }),
  ),
});

export type ExportedObject = z.infer<typeof exportedSchema>["items"][number];

export const restoreBody = z
  .strictObject({
    backup: backupSchema,
    newSecrets: z
      .boolean()
      .default(false)
      .describe("Restore even if this deployment's secrets differ from the backup's."),
  })
  .meta({
    example: {
      backup: {
        format: BACKUP_FORMAT,
        id: "b4".repeat(16),
        takenAt: "2026-05-01T03:00:00.000Z",
        version: "0.1.0",
        migration: "0006_restores.sql",
        tables: ["players"],
        fingerprints: { tokenSecret: "1f".repeat(8), signingKey: "2e".repeat(32), objectIds: "3d".repeat(32) },
        hasForeignIds: false,
      },
    },
  });

export const restoreSchema = z.object({ status: z.enum(["started", "resumed", "finished"]) });

export type RestoreStatus = z.infer<typeof restoreSchema>["status"];

const namedDump = z.strictObject({ name: objectNameSchema, dump: dumpSchema });

export type NamedDump = z.infer<typeof namedDump>;

export const dumpsBody = z
  .strictObject({ objects: batchOf(namedDump) })
  .meta({ example: { objects: [{ name: EXAMPLE_NAME, dump: { region: "weur", chunks: ["q1YqTs5IzU1UsoqOrQUA"] } }] } });

export const importedSchema = z.object({
  kept: z.array(objectNameSchema).describe("The objects that had data of their own, and were left as they were."),
});

export const rebuildBody = z
  .strictObject({
    cursor,
    players: z
      .array(z.string().regex(new RegExp(`^${PLAYER_ID}$`), "Must be a player's id"))
      .min(1)
      .max(BACKUP_LIMITS.playersPerRebuild)
      .optional()
      .describe("Rebuild these players, instead of a page of the players in the database."),
  })
  .refine((body) => !(body.cursor && body.players), { path: ["cursor"], error: "Give players or a cursor, not both" })
  .meta({ example: {} });

export const rebuiltSchema = z.object({
  rebuilt: z.int().describe("How many players were sent to the index."),
  unknown: z.array(z.string()).describe("The ids that belong to no player."),
  missing: z
    .array(z.string())
    .describe("Past opponents who are missing from the database. Pass them as `players` in another request."),
  next,
});

export type RebuildRequest = z.infer<typeof rebuildBody>;
export type Rebuilt = z.infer<typeof rebuiltSchema>;

import { z } from "zod";
import { timeSchema } from "../rules/game/schemas.ts";

export const AUDIT_KEPT_DAYS = 400;

export const auditEntrySchema = z
  .object({
    id: z.string(),
    at: timeSchema,
    by: z.string().describe("`operator`, or `key:` and the key's id."),
    action: z.string().describe("The route's operation id, such as `banPlayer`."),
    method: z.string(),
    path: z.string(),
    status: z.int(),
  })
  .meta({ id: "AuditEntry" });

export type AuditEntry = z.infer<typeof auditEntrySchema>;

import { logFailure } from "../../platform/log.ts";
import { withTimeout } from "../../platform/time.ts";
import { addAuditEntry } from "../../store/audit.ts";
import { keyOwner, OPERATOR } from "../../store/webhooks.ts";
import type { Caller, Ctx } from "./context.ts";

const TIMEOUT_MS = 3000;

/** Records a change that the operator or a key has made. The change stands if D1 fails, so the entry is then logged instead. */
export async function audit(c: Ctx, caller: Caller, action: string, status: number): Promise<void> {
  if (caller.kind !== "operator" && caller.kind !== "key") return;
  const by = caller.kind === "key" ? keyOwner(caller.keyId) : OPERATOR;
  const entry = { id: crypto.randomUUID(), by, action, method: c.req.method, path: c.req.path, status };
  try {
    await withTimeout(TIMEOUT_MS, addAuditEntry(c.env.DB, entry, Date.now()));
  } catch (error) {
    logFailure("error", "audit", entry, error);
  }
}

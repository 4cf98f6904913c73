import { z } from "zod";
import { AUDIT_KEPT_DAYS, auditEntrySchema } from "../../api/audit.ts";
import { pageQuery, pageSchema } from "../../api/common.ts";
import { listAudit } from "../../store/audit.ts";
import { keyOwner } from "../../store/webhooks.ts";
import { readCursor } from "../http/cursors.ts";
import { type Route, route } from "../http/route.ts";

export const auditRoute: Route = route(
  {
    name: "listAudit",
    method: "get",
    path: "/v1/audit",
    summary: "List the changes that the operator and keys have made, newest first",
    description: `A key sees only its own. Entries are kept for ${AUDIT_KEPT_DAYS} days.`,
    who: ["operator", "key"],
    query: pageQuery,
    reply: pageSchema(auditEntrySchema),
  },
  ({ env, caller, query }) => {
    const before = readCursor(query.cursor, z.tuple([z.int(), z.string()]));
    return listAudit(env.DB, caller.kind === "key" ? keyOwner(caller.keyId) : null, query.limit, before);
  },
);

import { problemOf, type Refusal } from "../../api/problems.ts";
import { logFailure } from "../../platform/log.ts";
import { type Ctx, playerIdOf, RefusalError } from "./context.ts";

/** D1 errors and some Durable Object errors have no `retryable` flag, so they are recognized by their message. */
const TRANSIENT = new RegExp(
  [
    "Network connection lost",
    "transient issue",
    "overloaded",
    "was reset|to be reset|reset because",
    "exceeded timeout|No answer within",
    "Durable Object",
    "internal error",
    "SQLITE_(NOMEM|BUSY|CANTOPEN)",
  ].join("|"),
  "i",
);

/** Failures that only the operator can fix. They are reported as 500, since clients retry a 503. */
const PERMANENT: [RegExp, string][] = [
  [/no such (table|column)|has no column named/, "The database lacks a migration. The operator must deploy again."],
  [/SQLITE_FULL|maximum DB size|maximum account storage/i, "The database is full. The operator must make room."],
];

function isTransient(error: unknown): boolean {
  const { retryable, overloaded, durableObjectReset } = Object(error) as Record<string, unknown>;
  return Boolean(retryable || overloaded || durableObjectReset) || TRANSIENT.test(String(error));
}

function refusalFor(error: unknown): Refusal {
  if (error instanceof RefusalError) return error.refusal;
  if (error instanceof Error && "misconfigured" in error) {
    const detail = `This deployment is not set up: ${error.message}. Secrets are set with "wrangler secret put NAME", and settings in wrangler.toml.`;
    return { code: "unavailable", detail, retryAfter: 60 };
  }
  const permanent = PERMANENT.find(([pattern]) => pattern.test(String(error)));
  if (permanent) return { code: "internal", detail: permanent[1] };
  if (isTransient(error))
    return { code: "unavailable", detail: "The server is overloaded or restarting. Send the request again." };
  return { code: "internal", detail: "This is a fault of the server. Its log has the cause under this requestId." };
}

/** Logs a failure and returns its problem response. */
export function handleError(error: unknown, c: Ctx): Response {
  const { requestId, caller } = c.var;
  const problem = problemOf(refusalFor(error), requestId);
  const { status, code, retryAfter } = problem;
  const line = {
    requestId,
    method: c.req.method,
    path: c.req.path.slice(0, 200),
    status,
    code,
    player: caller && playerIdOf(caller),
  };
  logFailure(status < 500 ? "warn" : "error", "request", line, status < 500 ? undefined : error);
  return c.newResponse(JSON.stringify(problem), status as 400, {
    "content-type": "application/problem+json",
    ...(retryAfter !== undefined && { "retry-after": String(retryAfter) }),
    ...(status === 401 && { "www-authenticate": "Bearer" }),
  });
}

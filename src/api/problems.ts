import { z } from "zod";
import { banSchema } from "./moderation.ts";

export const PROBLEMS = {
  malformed_json: { status: 400, title: "The body is not JSON" },
  unauthenticated: { status: 401, title: "No valid credential" },
  token_expired: { status: 401, title: "The token has expired" },
  forbidden: { status: 403, title: "Not yours to do" },
  banned: { status: 403, title: "The player is banned" },
  not_found: { status: 404, title: "No such thing" },
  match_full: { status: 409, title: "Both seats are taken" },
  match_over: { status: 409, title: "The match is over" },
  step_closed: { status: 409, title: "The step has closed" },
  step_not_open: { status: 409, title: "The step is not open yet" },
  not_your_turn: { status: 409, title: "The step does not ask you" },
  already_committed: { status: 409, title: "You have already committed" },
  reveal_too_early: { status: 409, title: "A commitment is still missing" },
  already_queued: { status: 409, title: "You are already in the queue" },
  identity_taken: { status: 409, title: "The identity belongs to another player" },
  wrong_status: { status: 409, title: "Not possible in this status" },
  tournament_full: { status: 409, title: "The tournament has all the entrants that its format takes" },
  too_large: { status: 413, title: "The body is too large" },
  invalid_request: { status: 422, title: "The request is not valid" },
  escrow_disabled: { status: 422, title: "This match has no escrow" },
  commitment_mismatch: { status: 422, title: "The reveal does not match the commitment" },
  illegal_move: { status: 422, title: "The move is not legal" },
  not_owned: { status: 422, title: "The loadout uses an item that the player does not own" },
  idempotency_key_reused: { status: 422, title: "The Idempotency-Key was used for another request" },
  rate_limited: { status: 429, title: "Too many requests" },
  quota_exceeded: { status: 429, title: "A quota is used up" },
  internal: { status: 500, title: "The server has a fault" },
  unavailable: { status: 503, title: "The server cannot answer now" },
} as const satisfies Record<string, { status: number; title: string }>;

export type ProblemCode = keyof typeof PROBLEMS;

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe("The cause and how to fix it, for people to read."),
    code: z.string().describe("A stable code for programs. Expect codes that you do not know."),
    errors: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
    retryAfter: z.int().optional().describe("Seconds, as in the Retry-After header."),
    ban: banSchema.optional().describe("With `banned`, for the player and their own key."),
    items: z.array(z.string()).optional().describe("With `not_owned`: the items that the player lacks."),
    requestId: z.string().optional().describe("Identifies the request in the server's log."),
  })
  .meta({ id: "Problem" });

export type Problem = z.infer<typeof problemSchema>;

/** Why a request is refused. It is returned instead of thrown, because an error thrown in an actor loses its class. */
export interface Refusal extends Pick<Problem, "detail" | "errors" | "retryAfter" | "ban" | "items"> {
  code: ProblemCode;
}

export const KEY_REUSED: Refusal = {
  code: "idempotency_key_reused",
  detail: "That Idempotency-Key was sent before with another body. Use a new key for a new request.",
};

export type Outcome<T> = { ok: true; value: T } | { ok: false; refusal: Refusal };

export function accept<T>(value: T): Outcome<T> {
  return { ok: true, value };
}

export function refuse(refusal: Refusal): Outcome<never> {
  return { ok: false, refusal };
}

export function problemOf({ code, detail, errors, retryAfter, ban, items }: Refusal, requestId?: string): Problem {
  const { status, title } = PROBLEMS[code];
  const wait = retryAfter ?? (status === 429 || status === 503 ? 1 : undefined);
  return {
    type: `urn:tiltyard:problem:${code}`,
    title,
    status,
    detail,
    code,
    errors,
    retryAfter: wait,
    ban,
    items,
    requestId,
  };
}

const MAX_ERRORS = 20;
const MAX_TEXT = 300;

/** Limits the number and length of errors, since paths and messages can quote the client's input. */
export function invalidFields(all: { path: string; message: string }[]): Refusal {
  const errors = all
    .slice(0, MAX_ERRORS)
    .map(({ path, message }) => ({ path: path.slice(0, MAX_TEXT), message: message.slice(0, MAX_TEXT) }));
  const first = errors.slice(0, 3).map(({ path, message }) => `${path || "body"}: ${message}`);
  const more = all.length > first.length ? ` (and ${all.length - first.length} more)` : "";
  return { code: "invalid_request", detail: `${first.join("; ")}${more}`, errors };
}

export function invalidField(path: string, message: string): Refusal {
  return invalidFields([{ path, message }]);
}

export function validate<T>(schema: z.ZodType<T>, value: unknown, ...under: string[]): Outcome<T> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return accept(parsed.data);
  const errors = parsed.error.issues.map(({ path, message }) => ({ path: [...under, ...path].join("."), message }));
  return refuse(invalidFields(errors));
}

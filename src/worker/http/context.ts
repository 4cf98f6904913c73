import type { Context } from "hono";
import type { Scope } from "../../api/keys.ts";
import type { Outcome, Refusal } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import type { Claims } from "../../platform/tokens.ts";

export type Caller =
  | { kind: "anonymous" }
  | ({ kind: "player" } & Claims)
  | { kind: "key"; keyId: string; scopes: Scope[] }
  | { kind: "operator" };

export interface App {
  Bindings: Env;
  Variables: { requestId: string; caller?: Caller };
}

export type Ctx = Context<App>;

/** Throw this to refuse a request. The app's error handler turns it into a problem response. */
export class RefusalError extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.detail);
  }
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if (!outcome.ok) throw new RefusalError(outcome.refusal);
  return outcome.value;
}

export function orNotFound<T>(thing: T | null | undefined, what: string): T {
  if (thing === null || thing === undefined)
    throw new RefusalError({ code: "not_found", detail: `There is no ${what} with that id.` });
  return thing;
}

export function playerIdOf(caller: Caller): string | null {
  return caller.kind === "player" ? caller.playerId : null;
}

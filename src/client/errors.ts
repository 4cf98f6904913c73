import type { Problem, ProblemCode } from "../api/problems.ts";

/** Errors that the client detects itself. */
type LocalCode = "unreachable" | "gateway_refused" | "foul_play" | "salt_lost";

export type ErrorCode = ProblemCode | LocalCode | (string & {});

export class TiltyardError extends Error {
  override readonly name = "TiltyardError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** The server's response, if the error came from the server. */
    readonly problem?: Problem,
    cause?: unknown,
  ) {
    super(message, { cause });
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is TiltyardError {
  return error instanceof TiltyardError && codes.includes(error.code);
}

import type { Env } from "../../platform/env.ts";
import { newId } from "../base/stubs.ts";
import type { TournamentConfig } from "./storage.ts";

/** The id of a leg's match, unless the match came from a backup. */
export function derivedMatchId(env: Env, { salt }: TournamentConfig, legKey: string): string {
  return newId(env.MATCHES, `${salt}:${legKey}`);
}

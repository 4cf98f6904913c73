import type { Env } from "../../platform/env.ts";
import { findUnindexedTournaments, markIndexed } from "../../store/tournament-entries.ts";
import { tournamentActor } from "../base/stubs.ts";

const TOURNAMENTS_AT_ONCE = 25;

/** Has some of an older release's tournaments list their entrants in D1. Returns true once none is left. */
export async function indexOlderTournaments(env: Env): Promise<boolean> {
  const ids = await findUnindexedTournaments(env.DB, TOURNAMENTS_AT_ONCE);
  await Promise.all(
    ids.map(async (id) => {
      await tournamentActor(env, id).indexEntrants();
      await markIndexed(env.DB, id);
    }),
  );
  return ids.length < TOURNAMENTS_AT_ONCE;
}

import { fromJson } from "../../api/json.ts";
import { LIMITS } from "../../api/limits.ts";
import type { MatchView, TeamMatchSummary } from "../../api/matches.ts";
import type { Outcome } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { matchActor, playerActor } from "../base/stubs.ts";
import type { Entered, EntryRequest } from "./entering.ts";
import { type ActiveMatch, ORPHAN_MS } from "./storage.ts";

/** Twice what the quotas allow, as a bound for a server that has lifted them. */
const MOST_LISTED = 2 * (LIMITS.unfinishedMatches + LIMITS.invitationsWithOpponents + LIMITS.invitations);

function summaryOf({
  id,
  game,
  ruleset,
  status,
  version,
  you,
  seats,
  teams,
  step,
  tournamentId,
  joinBy,
}: MatchView): TeamMatchSummary {
  return {
    id,
    game,
    ruleset,
    status,
    version,
    you,
    seats,
    teams,
    step,
    tournamentId,
    joinBy,
    invited: you !== null && !seats[you]?.joined,
  };
}

/** Asks each match itself, so the list is never stale, and has the player forget those that are over or were never made. */
export async function unfinishedMatches(env: Env, playerId: string): Promise<TeamMatchSummary[]> {
  const entered = (await playerActor(env, playerId).matches()).slice(0, MOST_LISTED);
  const gone: ActiveMatch[] = [];
  const movedIn: string[] = [];
  const lists = await Promise.all(
    entered.map(async (entry) => {
      const { matchId, region, at } = entry;
      // This may be the first call that the match gets, which is what places it.
      const answer = await matchActor(env, matchId, region).view(playerId);
      const seen = answer.ok ? fromJson(answer.value.view) : null;
      const view = seen?.you ? seen : null;
      if (view?.status === "open" || view?.status === "active") {
        if (entry.unmoved && answer.ok && answer.value.hasMoved) movedIn.push(matchId);
        return [summaryOf(view)];
      }
      if (view || Date.now() - at > ORPHAN_MS) gone.push(entry);
      return [];
    }),
  );
  if (gone.length > 0) await playerActor(env, playerId).leave(gone);
  if (movedIn.length > 0) await playerActor(env, playerId).noteMoved(movedIn);
  return lists.flat();
}

/** A full quota is checked against the matches themselves before it refuses. */
export async function withinQuota<T>(env: Env, playerId: string, ask: () => Promise<Outcome<T>>): Promise<Outcome<T>> {
  const outcome = await ask();
  if (outcome.ok || outcome.refusal.code !== "quota_exceeded") return outcome;
  if (!(await playerActor(env, playerId).mayRecount())) return outcome;
  await unfinishedMatches(env, playerId);
  return ask();
}

export function enterMatch(env: Env, playerId: string, entry: EntryRequest): Promise<Outcome<Entered>> {
  return withinQuota(env, playerId, () => playerActor(env, playerId, entry.region).enter(entry));
}

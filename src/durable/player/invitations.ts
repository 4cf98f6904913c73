// The quotas on a player's unanswered invitations.
import { LIMITS } from "../../api/limits.ts";
import type { Refusal } from "../../api/problems.ts";
import { isKey, type Owner, playerOwner } from "../../store/webhooks.ts";
import type { PlayerStorage } from "./storage.ts";

export interface Invitation {
  matchId: string;
  /** The player or key that sends it. */
  from?: Owner;
  isRematch?: boolean;
}

const overQuota = (detail: string): Refusal => ({ code: "quota_exceeded", detail, retryAfter: 30 });

/** Each key has a quota to itself. Players share one, and past opponents have room beyond it that strangers cannot fill. */
export function refusalToInvite(
  { data, history }: PlayerStorage,
  { matchId, from = "", isRematch }: Invitation,
): Refusal | null {
  if (data.matches.some((each) => each.matchId === matchId)) return null;
  const waiting = data.matches.filter(({ role }) => role === "invited");
  const most = isKey(from) ? LIMITS.invitations : LIMITS.invitationsPerSender;
  if (waiting.filter((each) => each.from === from).length >= most)
    return overQuota(`That player has ${most} unanswered invitations from you. Wait for an answer, or withdraw one.`);
  const fromPlayers = waiting.filter((each) => !isKey(each.from ?? "")).length;
  if (isKey(from) || fromPlayers < LIMITS.invitations) return null;
  const hasMet = () => history.latestOpponents(LIMITS.opponentsRemembered).some((id) => playerOwner(id) === from);
  if (fromPlayers < LIMITS.invitationsWithOpponents && (isRematch || hasMet())) return null;
  return overQuota(`That player has ${fromPlayers} unanswered invitations. Try again when they have answered one.`);
}

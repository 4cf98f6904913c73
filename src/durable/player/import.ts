import type { Env } from "../../platform/env.ts";
import { type PlayerRows, readPlayer } from "../../store/player-import.ts";
import type { Format1Ticket } from "../lobby/format-1.ts";
import { lobbyAt } from "../lobby/routing.ts";
import type { MatchResult } from "./results.ts";
import type { PlayerStorage } from "./storage.ts";
import { bracketIn, type StoredTicket } from "./tickets.ts";

function historyOf({ matches, ratingChanges }: PlayerRows): MatchResult[] {
  const results = new Map<string, MatchResult>();
  for (const { matchId, endedAt, game, rated, winner, reason, ...summary } of matches) {
    const result = { winner, reason };
    results.set(`${endedAt} ${matchId}`, {
      matchId,
      endedAt,
      game,
      summary: { ...summary, rated: rated === 1, result },
    });
  }
  for (const { matchId, endedAt, ...change } of ratingChanges) {
    const key = `${endedAt} ${matchId}`;
    results.set(key, { ...results.get(key), matchId, endedAt, change });
  }
  return [...results.values()];
}

function ticketFrom(
  env: Env,
  { id, status, matchId, requestHash, createdAt, seenAt, application }: Format1Ticket,
): StoredTicket {
  const ticket = { id, status, matchId, requestHash, createdAt, seenAt };
  if (!application) return ticket;
  const { loadout, gearScore, rated } = application.entrant;
  const search = { game: env.games.ladderGame.id, gameVersion: 1, loadout, gearScore, rated };
  // Its match may or may not have been made.
  return { ...ticket, search, ...(matchId && { status: "starting", notAfter: Date.now() }) };
}

/**
 * Fills a player's object from D1. That is where a new account is first written, where all accounts were before
 * players' objects held them, and what is left if the object is lost. It stores nothing if there is no such player.
 */
export async function importPlayer(env: Env, storage: PlayerStorage, playerId: string): Promise<void> {
  const [rows, ...tickets] = await Promise.all([
    readPlayer(env.DB, playerId),
    ...storage.data.ticketIds.map((id) => lobbyAt(env, bracketIn(id)).format1Ticket(id)),
  ]);
  if (!rows) return;
  const { account, version, signIns, link, ratings } = rows;
  const history = account.deleted ? [] : historyOf(rows);
  const data = {
    account,
    version,
    signIns,
    ratings,
    link: link ? { nonce: link.nonce, used: link.usedBy !== null } : null,
    tickets: tickets.flatMap((ticket) => (ticket ? [ticketFrom(env, ticket)] : [])),
    ticketIds: [],
    resultsUpTo: history.reduce((latest, { endedAt }) => Math.max(latest, endedAt), 0),
  };
  // An Idempotency-Key used to give the match's own id, so these are the keys that the player may have sent before.
  const made = history.filter(({ summary }) => summary?.seat === "a" && ["challenge", "bot"].includes(summary.origin));
  storage.write(data, () => {
    for (const result of history) storage.history.add(result);
    for (const { matchId } of [...made, ...storage.data.matches]) storage.addRequest(matchId, matchId);
  });
}

import { EXPORT_LIMITS, type PlayerExport } from "../../api/player-export.ts";
import { iso } from "../../rules/game/schemas.ts";
import { type Account, cardOf } from "../../store/players.ts";
import { publicRating } from "../../store/ratings.ts";
import { banOf } from "./account.ts";
import type { PlayerStorage } from "./storage.ts";
import { ticketView } from "./tickets.ts";

/** The part of an export that a player's own object holds. */
export type HeldByPlayer = Omit<
  PlayerExport,
  "externalId" | "identities" | "reports" | "tournaments" | "webhooks" | "truncated"
>;

/** It lists what goes out, so that no hash of a secret can. */
export function exportOf(
  { data, history, grants }: PlayerStorage,
  account: Account,
  before?: [endedAt: number, matchId: string],
): Omit<HeldByPlayer, "devices"> {
  return {
    exportedAt: iso(Date.now()),
    account: {
      ...cardOf(account),
      createdAt: iso(account.createdAt),
      region: account.region,
      keyId: account.keyId,
      nameLocked: Boolean(account.nameLockedBy),
      ban: banOf(account),
      signIns: data.signIns.length,
    },
    ratings: Object.fromEntries(Object.entries(data.ratings).map(([bracket, each]) => [bracket, publicRating(each)])),
    history: history.everything(EXPORT_LIMITS.historyPerPage, before),
    unfinishedMatches: data.matches.map(({ matchId }) => matchId),
    tickets: data.tickets.map((ticket) => ({ ...ticketView(ticket), createdAt: iso(ticket.createdAt) })),
    recentOpponents: data.meetings.map(({ opponent, matchId, at }) => ({ playerId: opponent, matchId, at: iso(at) })),
    habits: Object.fromEntries(
      Object.entries(data.habits).map(([game, all]) => [game, all.map(([matchId, moves]) => ({ matchId, moves }))]),
    ),
    inventory: data.items,
    grants: grants.page(EXPORT_LIMITS.grants),
    blocks: data.blocks.map(({ playerId, at }) => ({ playerId, blockedAt: iso(at) })),
    feed: (data.feed?.events ?? []).map(({ n: _, ...event }) => event),
  };
}

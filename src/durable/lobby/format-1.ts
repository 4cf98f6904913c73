// Storage format 1 kept tickets in a table of the bracket's root lobby. Player objects import them after an upgrade.
import type { Ticket } from "../../api/ladder.ts";
import type { QueuedPlayer } from "../../rules/ladder/pairing.ts";
import type { Alarm } from "../base/alarm.ts";
import { hasTable } from "../base/tables.ts";
import { TICKET_KEPT_MS } from "../player/tickets.ts";

export interface Format1Ticket extends Pick<Ticket, "id" | "status" | "matchId"> {
  requestHash: string;
  createdAt: number;
  seenAt: number;
  /** Null once the ticket has ended and any match has been made. */
  application: { entrant: Omit<QueuedPlayer, "createdAt"> & { loadout: unknown } } | null;
}

export function readFormat1Ticket({ sql }: DurableObjectStorage, id: string): Format1Ticket | null {
  if (!hasTable(sql, "tickets")) return null;
  const [row] = sql.exec<{ body: string }>("SELECT body FROM tickets WHERE id = ?", id).toArray();
  return row ? (JSON.parse(row.body) as Format1Ticket) : null;
}

/** Deletes all the tickets once the newest is too old to be read. */
export async function sweepFormat1Tickets(storage: DurableObjectStorage, alarm: Alarm): Promise<void> {
  if (!hasTable(storage.sql, "tickets")) return;
  const { newest } = storage.sql.exec<{ newest: number | null }>("SELECT max(seenAt) AS newest FROM tickets").one();
  const keptUntil = (newest ?? 0) + TICKET_KEPT_MS;
  if (keptUntil > Date.now()) alarm.fireBy(keptUntil);
  else await storage.deleteAll();
}

import type { Ticket } from "../../api/ladder.ts";
import type { Card } from "../../api/players.ts";
import type { Ruleset } from "../../rules/game/contract.ts";
import type { QueuedPlayer } from "../../rules/ladder/pairing.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import { Tables } from "../base/tables.ts";

/** What a player brings to the queue. */
export interface Entrant extends Omit<QueuedPlayer, "createdAt"> {
  card: Card;
  loadout: unknown;
  subscribers: Subscriber[];
}

export interface QueueRequest {
  id: string;
  requestHash: string;
  /** Tickets from before games had versions leave these out, and are for version 1 of the ladder's game. */
  game?: string;
  gameVersion?: number;
  ruleset: Ruleset;
  entrant: Entrant;
}

export interface StoredTicket extends Pick<Ticket, "id" | "status" | "matchId"> {
  playerId: string;
  requestHash: string;
  createdAt: number;
  /** When it was last made, asked after or held. */
  seenAt: number;
  /** Dropped once it is no longer needed to start a match, so that an ended ticket keeps no name or gear. */
  application: QueueRequest | null;
}

/** A ticket's id names its lobby, so that nothing else has to be asked. */
export function ticketIdOf(bracket: string, hex: string): string {
  return `${bracket}-${hex.slice(0, 32)}`;
}

/** Whether two ids come from one Idempotency-Key, whatever bracket each asked for. */
export function isSameRequest(x: string, y: string): boolean {
  return x.slice(-32) === y.slice(-32);
}

export function bracketIn(ticketId: string): string {
  return ticketId.slice(0, -33);
}

const FORMATS = [
  `CREATE TABLE tickets (id TEXT PRIMARY KEY, seenAt INTEGER NOT NULL, live INTEGER NOT NULL, body TEXT NOT NULL) WITHOUT ROWID`,
];

/** A lobby's tickets on disk. The live ones, which are waiting or whose match is being started, are in memory too. */
export class Tickets {
  readonly live = new Map<string, StoredTicket>();
  private readonly tables: Tables;

  constructor(storage: DurableObjectStorage) {
    this.tables = new Tables(storage, FORMATS);
    for (const ticket of this.select("live")) this.live.set(ticket.id, ticket);
  }

  find(id: string): StoredTicket | undefined {
    return this.live.get(id) ?? this.select("id = ?", id)[0];
  }

  /** Lets `pair` see a new ticket before it is stored, so that one matched at once is written once. */
  admit(ticket: StoredTicket, pair: () => void): void {
    const isUnsaved = () => this.live.get(ticket.id) === ticket;
    this.live.set(ticket.id, ticket);
    try {
      pair();
      if (isUnsaved()) this.save(ticket);
    } catch (error) {
      if (isUnsaved()) this.live.delete(ticket.id);
      throw error;
    }
  }

  /** All or none. */
  save(...tickets: StoredTicket[]): void {
    this.tables.transaction(() => {
      for (const ticket of tickets) {
        const row = [ticket.id, ticket.seenAt, Number(ticket.application !== null), JSON.stringify(ticket)];
        this.tables.write("INSERT OR REPLACE INTO tickets VALUES (?, ?, ?, ?)", ...row);
      }
    });
    for (const ticket of tickets) {
      if (ticket.application) this.live.set(ticket.id, ticket);
      else this.live.delete(ticket.id);
    }
  }

  /** Gives when the oldest ticket that is left was last seen. */
  forgetEndedBefore(time: number): number | null {
    this.tables.query("DELETE FROM tickets WHERE NOT live AND seenAt < ?", time);
    return this.tables.query<{ at: number | null }>("SELECT min(seenAt) AS at FROM tickets")[0]?.at ?? null;
  }

  private select(where: string, ...values: string[]): StoredTicket[] {
    const rows = this.tables.query<{ body: string }>(`SELECT body FROM tickets WHERE ${where}`, ...values);
    return rows.map(({ body }) => JSON.parse(body) as StoredTicket);
  }
}

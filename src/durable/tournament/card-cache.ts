import type { Card } from "../../api/players.ts";
import { logFailure } from "../../platform/log.ts";
import { withTimeout } from "../../platform/time.ts";
import { findCards } from "../../store/players.ts";

const FRESH_MS = 3000;
const TIMEOUT_MS = 2000;

/**
 * Caches entrants' cards from D1 briefly, so that many readers share one query. A tournament never stores names, so
 * that players can change or delete them.
 */
export class CardCache {
  private latest: { at: number; ids: Set<string>; cards: Promise<Map<string, Card>> } | undefined;

  constructor(private readonly db: D1Database) {}

  clear(): void {
    this.latest = undefined;
  }

  /** If D1 fails, the map is empty, and the tournament is shown with placeholder names. */
  of(ids: string[]): Promise<Map<string, Card>> {
    const { latest } = this;
    if (latest && Date.now() - latest.at < FRESH_MS && ids.every((id) => latest.ids.has(id))) return latest.cards;
    const cards = withTimeout(TIMEOUT_MS, findCards(this.db, ids)).then(
      (found) => new Map(found.map((card) => [card.id, card])),
      (error) => {
        logFailure("error", "names", {}, error);
        return new Map<string, Card>();
      },
    );
    this.latest = { at: Date.now(), ids: new Set(ids), cards };
    return cards;
  }
}

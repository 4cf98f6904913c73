import type { Card } from "../../api/players.ts";
import { logFailure } from "../../platform/log.ts";
import { withTimeout } from "../../platform/time.ts";
import { findCards } from "../../store/players.ts";

const FRESH_MS = 3000;
const TIMEOUT_MS = 2000;

/** Entrants' names are never stored here, so that they can be changed or deleted. A crowd of readers shares one query. */
export class CardCache {
  private latest: { at: number; ids: Set<string>; cards: Promise<Map<string, Card>> } | undefined;

  constructor(private readonly db: D1Database) {}

  /** If D1 fails it gives none, and the bracket is shown without them. */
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

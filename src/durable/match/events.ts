import { SEATS } from "../../rules/game/seats.ts";
import { applyInPlace } from "../../rules/referee/apply.ts";
import { creationOf, eventsBetween, type MatchEvent } from "../../rules/referee/events.ts";
import { type Match, openMatch } from "../../rules/referee/match.ts";
import type { Notes } from "./storage.ts";

/** A retired match cannot rebuild its game's events, so its last event takes a number above any that was sent. */
const RETIRED_SEQUENCE = 1_000_000;

/** A running match's webhook events. They are worked out from its log, and only if it has subscribers. */
export class MatchEvents {
  private readonly events: MatchEvent[] = [];
  private replayed: Match | undefined;

  of({ game, setup, log }: Match): MatchEvent[] {
    let before = this.replayed ?? openMatch(game, setup);
    if (!this.replayed) this.events.push(creationOf(before));
    for (const entry of log.slice(before.version - 1)) {
      const after = applyInPlace(before, entry);
      this.events.push(...eventsBetween(before, after, this.events.length + 1));
      before = after;
    }
    this.replayed = before;
    return this.events;
  }
}

/**
 * A finished match's events, followed by one for each rating that it changed, and one if it was voided. The ratings are
 * numbered by seat, so that an event keeps its number and id if the opponent is deleted before a repeat.
 */
export function withLaterEvents(events: MatchEvent[], { ratingChanges = [], voided }: Notes): MatchEvent[] {
  const last = events.at(-1);
  if (!last) return events;
  const later = (place: number, type: string, data: object) => ({
    ...last,
    sequence: last.sequence + 1 + place,
    type,
    data,
  });
  const placeOf = (playerId: string) => SEATS.findIndex((seat) => last.players[seat] === playerId);
  const { at, refunds } = voided ?? {};
  return [
    ...events,
    ...ratingChanges.map((data) => later(placeOf(data.playerId), "rating.changed", data)),
    ...(at && refunds ? [{ ...later(SEATS.length, "match.voided", { refunds }), at }] : []),
  ];
}

/** The events of a retired match that do not depend on its game. */
export function eventsOfRetired(before: Match, after: Match): MatchEvent[] {
  const created = creationOf(openMatch(before.game, before.setup));
  return [created, ...eventsBetween(before, after, RETIRED_SEQUENCE)];
}

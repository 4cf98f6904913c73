import { apply } from "../../rules/referee/apply.ts";
import { creationOf, eventsBetween, type MatchEvent } from "../../rules/referee/events.ts";
import { type Match, openMatch } from "../../rules/referee/match.ts";

/** A match's events. They follow from its log, so none is stored, and none is worked out unless somebody listens. */
export class MatchEvents {
  private readonly events: MatchEvent[] = [];
  private told: Match | undefined;

  /** An event's sequence is its index plus one. */
  of({ game, setup, log }: Match): MatchEvent[] {
    let told = this.told ?? openMatch(game, setup);
    if (!this.told) this.events.push(creationOf(told));
    for (const entry of log.slice(told.log.length)) {
      const after = apply(told, entry);
      this.events.push(...eventsBetween(told, after));
      told = after;
    }
    this.told = told;
    return this.events;
  }
}

import { applyAll } from "../../rules/referee/apply.ts";
import { type Match, openMatch } from "../../rules/referee/match.ts";

/**
 * A match as it was some time ago, so that a spectator has nothing of use to tell a player. Once the match is over there
 * is nobody to help, and the delay ends.
 */
export class SpectatorDelay {
  private delayed: Match | undefined;

  constructor(readonly ms: number) {}

  /** Replays the entries that are old enough, going on from the last call. */
  matchAt(match: Match, now: number): Match {
    let delayed = this.delayed ?? openMatch(match.game, match.setup);
    let end = delayed.log.length;
    while ((match.log[end]?.at ?? Infinity) + this.ms <= now) end++;
    if (end > delayed.log.length) delayed = applyAll(delayed, match.log.slice(delayed.log.length, end));
    this.delayed = delayed;
    return delayed;
  }

  /** When spectators will next have something new to see. Infinity if they are up to date. */
  nextChangeAt(match: Match, now: number): number {
    return (match.log[this.matchAt(match, now).log.length]?.at ?? Infinity) + this.ms;
  }
}

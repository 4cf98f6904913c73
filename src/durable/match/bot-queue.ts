import type { InvalidSubmission } from "../../api/moves.ts";
import { nextDeadline, reserveSpent } from "../../rules/referee/clock.ts";
import { type Match, type Submission, seatOf } from "../../rules/referee/match.ts";
import { runInTurns } from "../base/slice-scheduler.ts";
import { TaskQueue } from "../base/task-queue.ts";
import type { BotChoices } from "./advance.ts";
import { dryRunRequest } from "./dry-run.ts";
import type { MatchSnapshot } from "./snapshot.ts";
import { botsOf } from "./storage.ts";

export interface SentMove {
  player: string;
  sent: Submission | InvalidSubmission;
}

/** Holds a match's requests, in order, while its bot thinks in slices. */
export class BotQueue {
  /** What the bot chose for the request that is being carried out. */
  choices: BotChoices | undefined;
  private readonly requests = new TaskQueue();
  private waiting = 0;

  constructor(private readonly current: MatchSnapshot) {}

  get isBusy(): boolean {
    return this.waiting > 0;
  }

  /** Has the bot make every choice that the clock and `move` will need, then calls `act` with the time to stamp. */
  run<T>(act: (now: number) => T, move?: SentMove): Promise<T> {
    const arrivedAt = Date.now();
    this.waiting++;
    return this.requests.run(async () => {
      try {
        const { match, fixture } = this.current;
        const at = Math.max(arrivedAt, match.updatedAt);
        const seat = move && seatOf(match, move.player);
        const pending = seat && !("refusal" in move.sent) ? { seat, sent: move.sent } : undefined;
        this.choices = await runInTurns(dryRunRequest(match, botsOf(fixture), at, pending));
        // Read again, since a ruling can change the match while the bot thinks.
        return act(stampFor(this.current.match, at));
      } finally {
        this.choices = undefined;
        this.waiting--;
      }
    });
  }
}

/**
 * The present, so that the bot's thinking does not shorten the next step. If that would make the request late or spend
 * reserve, the time at which it arrived.
 */
function stampFor(match: Match, arrivedAt: number): number {
  const now = Math.max(Date.now(), arrivedAt);
  const isLate = match.ending || now >= nextDeadline(match) || reserveSpent(match, now) > 0;
  return Math.max(isLate ? arrivedAt : now, match.updatedAt);
}

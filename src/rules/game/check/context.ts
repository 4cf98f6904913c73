import type { Dice } from "../dice.ts";
import type { CallMonitor } from "./call-monitor.ts";
import type { MonitoredGame } from "./monitored-game.ts";
import type { AnyCheckOptions } from "./options.ts";

/** What all the matches of one check share. */
export interface CheckContext {
  game: MonitoredGame;
  monitor: CallMonitor;
  dice: Dice;
  seed: string | number;
  suggestedMoves: AnyCheckOptions["moves"];
  /** Every move that has been legal so far, for any seat. */
  knownMoves: KnownMoves;
  /** For each live step whose `legal` has returned null, whether any input was found to send in it. */
  unlistedLiveSteps: Map<string, boolean>;
}

/** A set that can also be sampled by index. */
export class KnownMoves {
  readonly list: string[] = [];
  private readonly set = new Set<string>();

  add(moves: readonly string[]): void {
    for (const move of moves) {
      if (!this.set.has(move)) this.list.push(move);
      this.set.add(move);
    }
  }
}

import { type BySeat, other, SEATS } from "../../rules/game/seats.ts";
import type { JoustView, PassView, RoundView } from "../../rules/games/joust/view-schema.ts";

/** Describes a joust in words, using only a spectator's view. */
export class JoustCommentary {
  private described = { passes: 0, rounds: 0 };

  constructor(
    private readonly riders: BySeat<string>,
    private readonly names: Record<string, string>,
  ) {}

  /** The lines for what has happened since the last call. */
  newLines({ passes, rounds }: JoustView): string[] {
    const lines = [
      ...passes.map((pass, i) => this.pass(pass, i + 1)).slice(this.described.passes),
      ...rounds.map((round, i) => this.round(round, i + 1)).slice(this.described.rounds),
    ];
    this.described = { passes: passes.length, rounds: rounds.length };
    return lines.flat();
  }

  private pass(pass: PassView, number: number): string[] {
    const blows = SEATS.map((seat) => {
      const { speed, declared, attack, impact, counter } = pass[seat];
      const shifted = attack === declared ? "" : `, shifts to ${this.names[attack]}`;
      const countered = counter > 0 ? ", a counter" : "";
      return `  ${this.riders[seat]} rides ${speed} with ${this.names[declared]}${shifted}${countered}: impact ${impact}`;
    });
    const fall = pass.unseated
      ? [`  ${this.riders[pass.unseated]} is unseated by a margin of ${pass.margin}. To the melee!`]
      : [];
    return [`Pass ${number}`, ...blows, ...fall];
  }

  private round(round: RoundView, number: number): string[] {
    const blows = SEATS.map(
      (seat) => `  ${this.riders[seat]}: ${this.names[round[seat].attack]}, impact ${round[seat].impact}`,
    );
    const { winner, outcome } = round;
    const end = winner
      ? `${this.riders[winner]} lands a ${outcome} on ${this.riders[other(winner)]}.`
      : "Neither lands a blow.";
    return [`Melee round ${number}`, ...blows, `  ${end}`];
  }
}

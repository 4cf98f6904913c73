import type { MatchViewOf } from "../api/matches.ts";
import type { Game } from "../rules/game/contract.ts";
import type { Seat } from "../rules/game/seats.ts";
import { commitmentOf, type Opening } from "../rules/referee/commitment.ts";
import type { StepView } from "../rules/referee/view.ts";
import { TiltyardError } from "./errors.ts";
import { newSalt } from "./random.ts";
import type { SavedMatch } from "./saved-match.ts";
import type { Session } from "./session.ts";

export type Submission = Partial<Opening> & { commitment?: string };

/** The salt for a step's only legal move. That hides nothing, and a known salt lets any device reveal it. */
const PUBLIC_SALT = "0".repeat(32);

/** Prepares a player's commitments in one match, keeps their salts, and finds them again for the reveal. */
export class SealedMoves {
  /** See `Match.countDownIn`. */
  countdown: { stepName: string; wait(): Promise<void> } | null = null;

  constructor(
    private readonly session: Session,
    private readonly saved: SavedMatch,
    private readonly view: () => Pick<MatchViewOf<Game>, "id" | "you" | "options" | "diceCommitment">,
  ) {}

  async commitmentTo(step: StepView, seat: Seat, move: string): Promise<Submission> {
    const { number } = step;
    const { id, options, diceCommitment } = this.view();
    const withheld = this.countdownOpening(step);
    // The salts go into the dice, which the server could steer if it knew them beforehand.
    if (withheld && !diceCommitment) return { commitment: commitmentOf(id, number, seat, withheld) };
    const before = Object.values(this.saved.openings).find((each) => each.step === number && each.move === move);
    const opening = { move, salt: before?.salt ?? newSalt() };
    const commitment = commitmentOf(id, number, seat, opening);
    this.saved.openings[commitment] = { ...opening, step: number };
    const escrow = !withheld && options.escrow && this.session.options.escrow !== false;
    // Save the salt before sending the commitment. A player who cannot reveal loses, unless the server reveals for them.
    await (escrow ? this.saved.save() : this.saved.saveSalt(commitment));
    return { commitment, ...(escrow && opening) };
  }

  /** Resolves once it is time to reveal. */
  async openingFor(step: StepView): Promise<Opening> {
    // Save the opponent's commitment before revealing, so that a later change to it can be detected.
    await this.saved.save();
    const withheld = this.countdownOpening(step);
    if (withheld) await this.countdown?.wait();
    const { you, diceCommitment } = this.view();
    const saved = this.saved.openings[(you && step.commitments[you]) ?? ""];
    const opening = saved ?? (diceCommitment ? undefined : withheld);
    if (!opening) {
      throw new TiltyardError(
        "salt_lost",
        `The store has no salt for step ${step.number}. Reveal from the device that committed.`,
      );
    }
    return { move: opening.move, salt: opening.salt };
  }

  /** Undefined unless the step ends with a countdown. */
  private countdownOpening({ name, legal }: StepView): Opening | undefined {
    const move = name === this.countdown?.stepName && legal?.length === 1 ? legal[0] : undefined;
    return move === undefined ? undefined : { move, salt: PUBLIC_SALT };
  }
}

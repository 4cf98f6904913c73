// The recorder's only imports from outside `tiltyard/rules`: writing a transcript needs the referee.
import { diceOf } from "../../../../src/rules/referee/dice.ts";
import { Table } from "../../../rules/support/table.ts";

function check(verdict) {
  if (verdict !== "accept") throw new Error(`The referee answered ${verdict}`);
}

/** A table that plays the moves of one play. The terms are `origin`, `players` and the match's options. */
export class Host extends Table {
  constructor(game, ruleset, { loadouts, moves, secret }, terms = {}) {
    super({ game, ruleset, secret, ...terms });
    this.loadouts = loadouts;
    this.left = [...moves];
    this.seq = 0;
  }

  arrive(...seats) {
    for (const seat of seats) this.join(seat, this.loadouts[seat]);
    return this;
  }

  arriveAll() {
    return this.arrive(...Object.keys(this.loadouts));
  }

  /** Sends the seat's first part of the next step: its commitment, or its open move. */
  act(seat, escrow = false) {
    const move = this.left[0][1][seat];
    check(this.view().step.sealed ? this.commit(seat, move, { escrow }) : this.move(seat, move));
    return this;
  }

  open(seat) {
    check(this.reveal(seat, this.left[0][1][seat]));
    return this;
  }

  press(seat, move) {
    check(this.input(seat, ++this.seq, move));
    return this;
  }

  /** Writes an input that the referee would refuse. */
  force(seat, move) {
    return this.write({ type: "input", seat, step: this.step, seq: ++this.seq, move });
  }

  playNext() {
    const [tick, sent] = this.left[0];
    const { seats, sealed, live, number } = this.view().step;
    if (live) {
      this.wait(Date.parse(live.zeroAt) + tick * live.tickMs - this.now);
      for (const [seat, move] of Object.entries(sent ?? {})) this.press(seat, move);
    } else {
      const escrow = this.view().options.escrow && number % 3 > 0;
      for (const seat of seats) this.wait(137).act(seat, escrow);
      if (sealed && !escrow) for (const seat of seats) this.wait(59).open(seat);
    }
    this.left.shift();
    return this;
  }

  /** Plays until the step is as wanted, or the match is over. */
  playUntil(wanted = () => false) {
    while (!this.outcome && !wanted(this.view().step)) this.playNext();
    return this;
  }
}

/** The dice that a host will roll for a play, from its first draw. They do not depend on the moves. */
export function diceOfHost(game, rules, { loadouts, secret }) {
  const start = game.start(rules, loadouts);
  const first = Object.fromEntries(game.next(start).seats.map((seat) => [seat, game.legal(start, seat)[0]]));
  const { match } = new Host(game, rules, { loadouts, secret, moves: [[null, first]] }).arriveAll().playNext();
  return diceOf({ ...match, draws: [] }, []);
}

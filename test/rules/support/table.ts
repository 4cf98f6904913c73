import { byAnySeat } from "../../../src/rules/game/seats.ts";
import { joust } from "../../../src/rules/games/joust/index.ts";
import { apply } from "../../../src/rules/referee/apply.ts";
import { nextDeadline, overdue } from "../../../src/rules/referee/clock.ts";
import { commitmentOf, sha256Hex } from "../../../src/rules/referee/commitment.ts";
import { judge } from "../../../src/rules/referee/judge.ts";
import { openMatch, outcomeOf } from "../../../src/rules/referee/match.ts";
import { DEFAULT_OPTIONS } from "../../../src/rules/referee/options.ts";
import { sign } from "../../../src/rules/referee/signature.ts";
import { transcriptOf } from "../../../src/rules/referee/transcript.ts";
import { viewOf } from "../../../src/rules/referee/view.ts";
import { bare } from "../games/joust/fixtures.ts";

export const SERVER_KEY = "07".repeat(32);
export const START = Date.UTC(2030, 0, 1);
export const PLAYERS = { a: "alice", b: "bruno" };
const NAMES = { ...PLAYERS, c: "carla", d: "dario" };

/** Too little control for a duelist to be asked to shift. */
export const CHARGE = "fast/coup-fort";
/** Enough control for a fresh duelist to be asked to shift. */
export const POISED = "slow/coup-de-pointe";

/** Hosts a match as a server does, with a clock that the test controls. */
export class Table {
  now = START;

  constructor({
    game = joust,
    ruleset = game.rulesets[0].rules,
    origin = "ladder",
    players = byAnySeat(game.teams?.(ruleset), (seat) => NAMES[seat]),
    secret = sha256Hex("dice"),
    ...options
  } = {}) {
    const teams = game.teams?.(ruleset) ?? undefined;
    const diceSecret = game.usesDice?.(ruleset) ? secret : undefined;
    const terms = { game: game.id, ruleset, teams, diceSecret, options: { ...DEFAULT_OPTIONS, ...options } };
    this.match = openMatch(game, { id: "match-1", ...terms, origin, rated: false, createdAt: START, players });
  }

  write(entry) {
    this.match = apply(this.match, { ...entry, at: this.now });
    return this;
  }

  join(seat, loadout = bare("duelist"), salt = sha256Hex(`loadout ${seat}`)) {
    return this.write({ type: "join", seat, player: NAMES[seat], loadout, salt });
  }

  start(a, b) {
    return this.join("a", a).join("b", b);
  }

  /** Seats everyone with the same loadout. */
  startAll(loadout = this.match.game.exampleLoadout) {
    for (const seat of Object.keys(this.match.seats)) this.join(seat, loadout);
    return this;
  }

  resign(seat) {
    return this.write({ type: "resign", seat });
  }

  /** Advances time as if the server were down, and then applies any overdue deadlines. */
  away(ms) {
    this.now += ms;
    for (let call = overdue(this.match, this.now); call; call = overdue(this.match, this.now)) this.write(call);
    return this;
  }

  /** Advances time, and applies each deadline when it falls due. */
  wait(ms) {
    const until = this.now + ms;
    while (this.now < until) this.away(Math.min(until, nextDeadline(this.match)) - this.now);
    return this;
  }

  /** Returns "accept", "repeat" or the refusal's code. */
  send(seat, submission) {
    const verdict = judge(this.match, seat, submission, this.now);
    if (verdict === "accept") this.write({ ...submission, seat });
    return verdict.code ?? verdict;
  }

  get step() {
    return this.match.step?.number ?? 1;
  }

  saltFor(seat, step) {
    return sha256Hex(`salt ${step} ${seat}`).slice(0, 32);
  }

  commit(seat, move, { step = this.step, salt = this.saltFor(seat, step), escrow = false } = {}) {
    const opening = { move, salt };
    const commitment = commitmentOf(this.match.setup.id, step, seat, opening);
    return this.send(seat, { type: "commitment", step, commitment, ...(escrow && { opening }) });
  }

  reveal(seat, move, { step = this.step, salt = this.saltFor(seat, step) } = {}) {
    return this.send(seat, { type: "move", step, move, salt });
  }

  move(seat, move, step = this.step) {
    return this.send(seat, { type: "move", step, move });
  }

  input(seat, seq, move, step = this.step) {
    return this.send(seat, { type: "input", step, seq, move });
  }

  /** A whole sealed step, without escrow. */
  both(a, b = a) {
    const verdicts = [this.commit("a", a), this.commit("b", b), this.reveal("a", a), this.reveal("b", b)];
    if (verdicts.some((verdict) => verdict !== "accept")) throw new Error(`The step was refused: ${verdicts}`);
    return this;
  }

  view(viewer = null) {
    return viewOf(this.match, viewer, this.now);
  }

  /** The result, the reason for an abort, or null while the match goes on. */
  get outcome() {
    const { result, abortReason } = outcomeOf(this.match);
    return result ?? abortReason;
  }

  /** The transcript as a client gets it: signed, and passed through JSON. */
  transcript() {
    return JSON.parse(JSON.stringify(sign(transcriptOf(this.match), SERVER_KEY)));
  }
}

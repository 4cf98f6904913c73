import { mapSeats } from "../../../../../src/rules/game/seats.ts";
import { arena } from "../../../../../src/rules/games/arena/index.ts";
import { CORE, EVEN, FULL, StagedFight } from "../fixtures.ts";

export const VARIANTS = arena.rulesets.slice(2).map(({ rules }) => rules);
export const rulesOf = (name) => VARIANTS.find(({ id }) => id === `arena-${name}`);

/** Each variant's key in a ruleset, with its built-in numbers. */
export const SWITCHES = Object.fromEntries(VARIANTS.flatMap(Object.entries).filter(([key]) => !(key in CORE)));

/** Every expansion that suits four fighters, and these variants. */
export const withSwitches = (...keys) => ({
  ...FULL,
  id: keys.join("+"),
  finisher: keys.includes("boss") || keys.includes("teamFight") ? null : FULL.finisher,
  ...Object.fromEntries(keys.map((key) => [key, SWITCHES[key]])),
});

export const ALLOWED_PAIRS = Object.keys(SWITCHES)
  .flatMap((first, index, keys) => keys.slice(index + 1).map((second) => [first, second]))
  .filter((pair) => arena.rulesetSchema.safeParse(withSwitches(...pair)).success);

/** Dice that give these values in turn, and then start again. */
export function rolling(...values) {
  let rolls = 0;
  return () => values[rolls++ % values.length];
}

class VariantFight extends StagedFight {
  /** Plays a sealed or open step. */
  choose(moves) {
    for (const [seat, move] of Object.entries(moves)) {
      const objection = this.objection(seat, move);
      if (objection) throw new Error(`Seat ${seat}'s ${move}: ${objection}`);
    }
    this.state = arena.play(this.state, moves, this.roll);
    return this;
  }

  /** Places fighters, each by `[x, y]`. Those who have not chosen a target then turn to the nearest enemy. */
  place(spots) {
    for (const [seat, [x, y]] of Object.entries(spots)) this.put(seat, { position: { x, y } });
    return this.wait(1);
  }

  leave(seat) {
    this.state = arena.leave(this.state, seat);
    return this;
  }

  waitUntil(tick) {
    return this.wait(tick - this.tick);
  }

  legal(seat) {
    return arena.legal(this.state, seat);
  }

  seenBy(seat) {
    return arena.view(this.state, seat, false);
  }

  /** What a bot does in this position, if its dice always return `roll`. */
  bot(seat, { level = "nash", roll = 0.7, read = null } = {}) {
    const observation = { rules: this.state.rules, seat, loadout: EVEN, view: this.seenBy(seat), step: this.next };
    const context = { level, dice: () => roll, read: () => read };
    const choice =
      this.next.kind === "live"
        ? arena.bots.react(observation, () => context)
        : arena.bots.choose(observation, context);
    return choice?.move ?? null;
  }

  get c() {
    return this.view.fighters.c;
  }

  get d() {
    return this.view.fighters.d;
  }

  get lost() {
    const { fighters, fullHealth } = this.view;
    return mapSeats(fighters, (fighter) => (fighter.fullHealth ?? fullHealth) - fighter.health);
  }

  /** The view of the first variant that is on. */
  get shown() {
    return Object.values(this.view.variants)[0];
  }

  get notice() {
    return this.view.notices.at(-1);
  }
}

/** `rules` is a ruleset, or the end of a built-in one's id. */
export const variant = (rules, placement = {}) =>
  new VariantFight(typeof rules === "string" ? rulesOf(rules) : rules, placement);

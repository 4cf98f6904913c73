import { withChanges } from "../../../../src/rules/game/ruleset-changes.ts";
import { arena } from "../../../../src/rules/games/arena/index.ts";

export const [FULL, CORE] = arena.rulesets.map(({ rules }) => rules);
export const EVEN = { strength: 20, dexterity: 20, focus: 20 };
export const NIMBLE = { strength: 20, dexterity: 21, focus: 19 };
export const UNFOCUSED = { strength: 20, dexterity: 40, focus: 0 };
export const FOCUSED = { strength: 20, dexterity: 0, focus: 40 };

export const changed = (rules, changes) => arena.rulesetSchema.parse(withChanges(rules, changes, "custom"));

/** A fight in which a stands to the west of b. Times are ticks, 20 to a second; amounts and lengths are hundredths. */
export class StagedFight {
  constructor(rules, { gap = 200, a = {}, b = {}, roll }) {
    const start = arena.start(rules, { a: a.loadout ?? EVEN, b: b.loadout ?? EVEN, c: EVEN, d: EVEN });
    this.roll = roll;
    this.state = arena.play(start, { a: "ready", b: "ready" }, roll);
    this.put("a", { position: { x: -gap, y: 0 }, ...a }).put("b", { position: { x: 0, y: 0 }, ...b });
  }

  /** Changes a fighter directly, where playing up to that position would obscure the rule under test. */
  put(seat, change) {
    const { fighters } = this.state;
    this.state = { ...this.state, fighters: { ...fighters, [seat]: { ...fighters[seat], ...change } } };
    return this;
  }

  send(seat, ...inputs) {
    for (const input of inputs) {
      const objection = this.objection(seat, input);
      if (objection) throw new Error(`Seat ${seat}'s ${input} at tick ${this.tick}: ${objection}`);
      this.state = arena.play(this.state, { [seat]: input }, this.roll);
    }
    return this;
  }

  wait(ticks) {
    this.state = arena.live.advance(this.state, this.tick + ticks - this.state.tickOffset);
    return this;
  }

  /** Charges a skill in full. Attack has no charge, and is sent by `release`. */
  charge(seat, skill) {
    if (skill === "attack") return this;
    this.send(seat, skill);
    return this.wait(this[seat].action.until - this.tick);
  }

  release(seat, skill) {
    return this.send(seat, skill === "attack" ? skill : "release");
  }

  /** Charges and releases a strike, and waits until its blow lands. */
  strike(seat, skill) {
    return this.charge(seat, skill).release(seat, skill).wait(3);
  }

  /** Seat a's strike lands on b's guard. `change` is made to b once the guard is up. */
  into(skill, guard, change = {}) {
    return this.charge("a", skill).charge("b", guard).put("b", change).release("a", skill).wait(3);
  }

  clash(a, b) {
    return this.charge("a", a).charge("b", b).release("a", a).release("b", b).wait(3);
  }

  objection(seat, input) {
    return arena.objection(this.state, seat, input);
  }

  get tick() {
    return this.state.tick;
  }

  get view() {
    return arena.view(this.state, null, false);
  }

  get a() {
    return this.view.fighters.a;
  }

  get b() {
    return this.view.fighters.b;
  }

  get last() {
    return this.view.happenings.at(-1);
  }

  /** The health that each has lost. */
  get lost() {
    return { a: this.view.fullHealth - this.a.health, b: this.view.fullHealth - this.b.health };
  }

  get next() {
    return arena.next(this.state);
  }

  /** The ticks that each of a fighter's states has left. */
  states(seat) {
    return Object.fromEntries(Object.entries(this[seat].states).map(([id, until]) => [id, until - this.tick]));
  }

  /** The phase that a fighter is in, and the ticks that it has left. */
  phase(seat) {
    const { action } = this[seat];
    return action && [action.phase, action.until && action.until - this.tick];
  }
}

export const stage = (rules, placement = {}) => new StagedFight(rules, placement);
export const core = (placement) => stage(CORE, placement);
export const full = (placement) => stage(FULL, placement);

// What the recorder knows of each game, to reach more of its rules than blind play would. A game needs no profile:
// without one it is played with its example loadout, and has no custom ruleset.
import { distance, other } from "../../../../src/rules/index.ts";

const joust = {
  plays: 60,
  candidates: 1500,
  loadout(random, rules) {
    const filled = random.pick([0, 0.3, 0.8, 1]);
    const rarities = Object.keys(rules.rarities).slice(random.pick([0, 0, 3, 6]));
    const gear = Object.entries(rules.slots)
      .filter(() => random.next() < filled)
      .map(([slot, { secondaries }]) => [slot, { rarity: random.pick(rarities), secondary: random.pick(secondaries) }]);
    return { archetype: random.pick(Object.keys(rules.archetypes)), gear: Object.fromEntries(gear) };
  },
  // Whole-number weights make margins land exactly on their thresholds.
  custom: (rules) => ({
    ...rules,
    passes: 3,
    fatigue: { below: { shareOfStart: 0.25 }, guardFloor: 0.35 },
    accuracy: { initiative: 1, opponentMomentum: 0, counter: 7 },
    impact: { momentum: 1, accuracy: 0, opponentGuard: 0 },
    unseat: { base: 15, guard: 0, stamina: 0 },
    melee: { hitMargin: 10, criticalMargin: 40, hitsToWin: 2 },
    shift: { ...rules.shift, minStamina: 45 },
    sets: [{ id: "pair", slots: ["lance", "helm"], stat: "stamina" }],
    diminishingPeak: 30,
    visibility: { slots: 4, all: 1 },
  }),
};

const arena = {
  plays: 2,
  customPlays: 16,
  candidates: 200,
  // The variants share most of their rules with arena-core, and there are ten of them to keep quick.
  forRules: ({ id }) =>
    /^arena-(?!core|full)/.test(id) ? { plays: 1, candidates: 40, extraMoves: 400, transcripts: 1 } : {},
  loadout(random) {
    const [strength, dexterity] = [random.below(41), random.pick([20, random.below(41)])];
    return { strength, dexterity, focus: 60 - strength - dexterity };
  },
  /** Guards against a strike, and strikes at a guard, or the two would seldom meet. */
  bias(move, view, seat) {
    const { action } = view.fighters[view.fighters[seat].target ?? other(seat)];
    // A revival needs a hero who stays put.
    if (view.variants?.boss?.revivals.some(({ by }) => by === seat)) return move === "stop" ? 1000 : 0.01;
    // Blows are spread over four fighters, so nobody would fall unless they mostly closed in and attacked.
    if (view.teams && ["walk/toward", "attack"].includes(move)) return 300;
    const guards = ["defense", "counter", "parry", "adapt"];
    const strikes = ["release", "attack"];
    const answers = action?.phase === "guarding" ? strikes : action && !guards.includes(action.skill) ? guards : [];
    const base =
      { "walk/toward": 6, release: 12, finisher: 20, resist: 4, attack: 3, cancel: 0.2, quantum: 4 }[move] ?? 1;
    return answers.includes(move) ? 4 * base : base;
  },
  // Short fights on a small ground. Odd divisors show the rounding, and the meter, stamina and the first gap land
  // exactly on their thresholds.
  custom: (rules) => ({
    ...rules,
    fightTicks: 700,
    health: 9001,
    stamina: { full: 1200, rate: 400 },
    ground: { ...rules.ground, radius: 397, startGap: 201, walkSpeed: 27 },
    damage: { base: 400, strengthDivisor: 7 },
    control: { ...rules.control, knockbackTicks: 45, knockbackDistance: 77, steadyTicks: 300 },
    meter: {
      ...rules.meter,
      buildup: 850,
      strengthDivisor: 13,
      leastBuildup: 1000,
      decayRate: 0,
      knockbackAt: 2000,
      knockdownAt: 4000,
    },
    conditions: { defenseMeter: 1000, defenseStaminaPercent: 100, counterRange: 250, counterAdvantage: true },
    streaks: {
      "on-fire": { wins: 1, bonusPercent: 7, staminaRate: 33, stunProof: true },
      unstoppable: { wins: 2, bonusPercent: 11, staminaRate: 50, stunProof: true },
      "god-mode": { wins: 4, bonusPercent: 15, staminaRate: 100, stunProof: false },
    },
    advantage: { ...rules.advantage, ticks: 200 },
    skills: {
      ...rules.skills,
      ranged: { ...rules.skills.ranged, impact: "stun" },
      devastate: { ...rules.skills.devastate, stamina: 1200 },
    },
    escalation: rules.escalation.slice(2),
  }),
};

const tactics = {
  plays: 3,
  candidates: 40,
  loadout: (random) => ({
    units: Array.from({ length: 3 }, () => ({
      armor: random.pick(["light", "medium", "heavy"]),
      speed: random.pick([6, 9, 12]),
      traits: ["leader", "adrenaline", "psi-gear"].filter(() => random.next() < 0.25),
    })),
  }),
  /** Walks towards the enemy, or the squads would seldom meet. */
  bias(move, view, seat) {
    const [verb, , to] = move.split("/");
    if (verb !== "move") return { end: 0.1, shoot: 3, stun: 4, psi: 3 }[verb] ?? 1;
    const [q, r] = to.split(",").map(Number);
    const enemies = view.units.filter((unit) => unit.seat !== seat && unit.health > 0);
    return 0.2 / Math.min(...enemies.map(({ at }) => distance(at, { q, r }))) ** 2;
  },
  // Odd amounts, which show how halves are rounded, on a small board.
  custom: (rules) => ({
    ...rules,
    turns: 6,
    unit: { health: 41, morale: 5, sanity: 7 },
    ap: { ...rules.ap, base: 3, leaderRange: 3 },
    shoot: { ...rules.shoot, damage: 13, haste: 7 },
    suppress: { range: 5, morale: 3 },
    rally: { range: 3, morale: 3 },
    map: {
      radius: 4,
      obstacles: [1, 2].map((q) => ({ q, r: 0 })),
      formations: Object.fromEntries(
        Object.keys(rules.map.formations).map((id, i) => [id, [-3, -2, 0].map((q) => ({ q, r: i + 1 }))]),
      ),
    },
  }),
};

const PROFILES = { joust, arena, tactics };

/**
 * Of `candidates` random plays, `plays` are kept whatever they show, or `customPlays` under the custom ruleset.
 * `bias` multiplies the chance of a move. `forRules` overrides the numbers for one ruleset, and may also limit its
 * `extraMoves` and `transcripts`.
 */
export function profileOf(game, rules = null) {
  const profile = {
    plays: 20,
    candidates: 200,
    loadout: () => game.exampleLoadout,
    bias: () => 1,
    ...PROFILES[game.id],
  };
  return { ...profile, ...(rules && profile.forRules?.(rules)) };
}

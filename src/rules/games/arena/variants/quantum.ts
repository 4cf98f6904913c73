import { z } from "zod";
import {
  type BotChoice,
  type BySeat,
  bySeat,
  bySeatSchema,
  draw,
  intBetween,
  other,
  SEATS,
  type Seat,
} from "../../../game/index.ts";
import { walk } from "../bots/footwork.ts";
import { blowValue, guardValue } from "../bots/payoffs.ts";
import { type ContextFor, ifLegal, isNovice, type Situation } from "../bots/situation.ts";
import { isUpAtImpact, MAX_HOLD_TICKS } from "../bots/skilled.ts";
import { breaks, opponentGuardWindow } from "../bots/tells.ts";
import { face } from "../movement.ts";
import { isStrike, STRIKES, type StrikeId } from "../names.ts";
import { objectionToCharge } from "../objections.ts";
import type { ArenaRules } from "../ruleset-schema.ts";
import { CORE } from "../rulesets.ts";
import { startCharge } from "../skill-phases.ts";
import { isCharging, skillIn, skillsIn } from "../state.ts";
import { rivalOf } from "../teams.ts";
import { amount, ticks } from "../units.ts";
import type { Variant } from "./variant.ts";

const settingsSchema = z
  .strictObject({
    strikes: intBetween(2, 5).describe("How many strikes each fighter chooses."),
    chargeTicks: ticks(1, "The time to charge, whichever strike is drawn."),
    stamina: amount(0, "The cost of a charge, whichever strike is drawn."),
  })
  .describe(
    "The only way to strike is the input `quantum`, which releases one of the fighter's chosen strikes at random.",
  );

const viewSchema = z.object({
  strikes: bySeatSchema(z.array(z.enum(STRIKES))).describe("The strikes that each has chosen. Empty until both have."),
});

export const quantumSchemas = { settingsSchema, viewSchema };

type Settings = z.infer<typeof settingsSchema>;

interface Quantum {
  settings: Settings;
  strikes: BySeat<StrikeId[]>;
}

const CHOOSE = "choose";
const INPUT = "quantum";
/** How often a skilled bot guards against a charge, instead of racing it with its own. */
const GUARD_CHANCE = 0.5;

/** Every way to take `count` of the strikes, in their order. */
function combinations(strikes: StrikeId[], count: number): StrikeId[][] {
  if (count === 0) return [[]];
  return strikes.flatMap((first, index) =>
    combinations(strikes.slice(index + 1), count - 1).map((rest) => [first, ...rest]),
  );
}

function choicesIn(rules: ArenaRules, { strikes }: Settings): StrikeId[][] {
  return combinations(skillsIn(rules).filter(isStrike), strikes);
}

/** Closes in until the shortest of the strikes would reach, and waits out a guard that would stop most of them. */
function useCharge(situation: Situation, contextFor: ContextFor, strikes: StrikeId[]): BotChoice | null {
  const { rules, tick, self, gap } = situation;
  if (self.action?.phase !== "charged") return walk(situation, "toward");
  if (self.action.queued) return null;
  const guardWindow = opponentGuardWindow(situation);
  const stopped = isUpAtImpact(situation, guardWindow)
    ? strikes.filter((id) => !breaks(situation, id, guardWindow.guard))
    : [];
  const waits = 2 * stopped.length > strikes.length && !isNovice(contextFor);
  const reaches = strikes.every((id) => gap <= skillIn(rules, id).range);
  return (reaches && !waits) || tick - self.action.from > MAX_HOLD_TICKS
    ? { move: "release" }
    : walk(situation, "toward");
}

/** The guard that does best against the opponent's strikes, if it does better than being hit. */
function guardAgainstAll(situation: Situation, strikes: StrikeId[]): BotChoice | null {
  const saved = (guard: "defense" | "counter") =>
    strikes.reduce((sum, id) => sum + guardValue(situation, guard, id) + blowValue(situation, id), 0);
  const guard = saved("counter") >= saved("defense") ? "counter" : "defense";
  return saved(guard) > 0 ? ifLegal(situation, guard) : null;
}

export const quantum: Variant<Settings, Quantum, z.infer<typeof viewSchema>> = {
  builtIn: {
    description: "Choose three strikes. Every charge looks the same, and nobody knows which of them it will release.",
    rules: { ...CORE, id: "arena-quantum", quantum: { strikes: 3, chargeTicks: 30, stamina: 400 } },
  },
  words: [CHOOSE],
  changes: ["skills", "tells"],
  needs: ["seats"],
  usesDice: true,
  start({ rules, fighters }, settings) {
    for (const seat of SEATS) fighters[seat].skills = skillsIn(rules).filter((id) => !isStrike(id));
    return { settings, strikes: bySeat(() => []) };
  },
  hooks: {
    view: (_, { strikes }) => ({ strikes }),
    steps: {
      due({ rules }, { settings, strikes }) {
        if (strikes.a.length > 0) return null;
        return { name: CHOOSE, kind: "sealed", seats: [...SEATS], silence: choicesIn(rules, settings)[0]?.join("/") };
      },
      legal: ({ rules }, { settings }) => choicesIn(rules, settings).map((choice) => choice.join("/")),
      play(_, own, moves) {
        own.strikes = bySeat((seat) => moves[seat]?.split("/").filter(isStrike) ?? []);
      },
    },
    whyBarred: () => `You cannot choose your strike. Send ${INPUT} to charge one, and then release.`,
    input: {
      id: INPUT,
      objection: ({ fighters }, { settings }, seat) => objectionToCharge(fighters[seat], "A charge", settings.stamina),
      // Only an input can roll dice, and a queued release is not one. So the strike is drawn now, and kept out of sight.
      play(copy, { settings, strikes }, seat: Seat, roll) {
        const self = copy.fighters[seat];
        const concealed = strikes[seat][roll(strikes[seat].length)];
        const [paid, until] = [settings.stamina, startCharge(copy, seat, settings.chargeTicks)];
        self.stamina -= paid;
        self.action = { skill: "attack", hidden: true, concealed, phase: "charging", from: copy.tick, until, paid };
        face(self, rivalOf(copy, seat));
      },
    },
  },
  bot: {
    steps: {
      [CHOOSE](situation, { level, dice }, { settings }) {
        const { rules } = situation;
        // One distance must suit all of the strikes, which rules out any with a least range.
        const worth = (id: StrikeId) => {
          const { minRange, needsGuard } = skillIn(rules, id);
          return minRange > 0 || needsGuard ? 1 : 1 + blowValue(situation, id);
        };
        const choices = choicesIn(rules, settings);
        const weights = choices.map((each) => (level === "novice" ? 1 : each.reduce((all, id) => all * worth(id), 1)));
        return draw(dice, choices, weights).join("/");
      },
    },
    react(situation, contextFor, { settings, shown: { strikes } }) {
      const { self, rival } = situation;
      const seat = situation.seat as Seat;
      if (self.action)
        return self.action.hidden && isCharging(self) ? useCharge(situation, contextFor, strikes[seat]) : null;
      const charge = rival.action?.hidden && isCharging(rival) ? rival.action : null;
      const guards = charge && !isNovice(contextFor) && contextFor(`charge|${charge.from}`).dice() < GUARD_CHANCE;
      const guard = guards ? guardAgainstAll(situation, strikes[other(seat)]) : null;
      return guard ?? (objectionToCharge(self, INPUT, settings.stamina) ? null : { move: INPUT });
    },
  },
};

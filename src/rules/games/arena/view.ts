import { bySeat, type Viewer } from "../../game/index.ts";
import { staminaRate, tierIdOf } from "./formulas.ts";
import type { ArenaRules } from "./ruleset-schema.ts";
import type { Action, Arena, Fighter } from "./state.ts";
import type { ArenaAction, ArenaView, FighterView } from "./view-schema.ts";

/** A queued release is secret, since it would tell the opponent exactly when to parry. */
function actionView({ skill, phase, from, until, queued }: Action, showsSecrets: boolean): ArenaAction {
  return { skill, phase, from, until, ...(queued && showsSecrets && { queued }) };
}

function fighterView(rules: ArenaRules, fighter: Fighter, showsSecrets: boolean): FighterView {
  const { position, velocity, facing, walk, health, stamina, meter, action, states, cooldowns } = fighter;
  return {
    position,
    velocity,
    facing,
    walk,
    health,
    stamina,
    staminaRate: staminaRate(rules, fighter),
    meter,
    action: action && actionView(action, showsSecrets),
    states,
    cooldowns,
    streak: fighter.streak,
    tier: tierIdOf(rules, fighter),
    lastStrike: fighter.lastStrike,
    ...(showsSecrets && { loadout: fighter.loadout }),
  };
}

export function view({ rules, tick, fighters, ties, happenings }: Arena, viewer: Viewer, finished: boolean): ArenaView {
  return {
    tick,
    lastTick: rules.fightTicks,
    radius: rules.ground.radius,
    fullHealth: rules.health,
    fullStamina: rules.stamina.full,
    meterDecayRate: rules.meter.decayRate,
    fighters: bySeat((seat) => fighterView(rules, fighters[seat], finished || seat === viewer)),
    escalation: ties,
    happenings: [...happenings],
  };
}

import { type AnySeat, mapSeats, type Viewer } from "../../game/index.ts";
import { staminaRate, tierIdOf } from "./formulas.ts";
import type { ArenaRules } from "./ruleset-schema.ts";
import type { Action, Arena, Fighter } from "./state.ts";
import type { ArenaAction, TeamArenaView, TeamFighterView } from "./view-schema.ts";

/** A queued release is secret, since it would tell the opponent exactly when to parry. */
function actionView({ skill, phase, from, until, queued, hidden }: Action, showsSecrets: boolean): ArenaAction {
  return { skill, phase, from, until, ...(queued && showsSecrets && { queued }), ...(hidden && { hidden }) };
}

function fighterView(rules: ArenaRules, fighter: Fighter, showsSecrets: boolean): TeamFighterView {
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

/** Adds what only a ruleset with a variant shows. */
function withVariants(arena: Arena, plain: TeamArenaView, showsSecretsOf: (seat: AnySeat) => boolean): TeamArenaView {
  const { teams, tickOffset, notices, variants } = arena;
  return {
    ...plain,
    fighters: mapSeats(plain.fighters, (fighter, seat) => {
      const { skills, fullHealth, target, targetChosen, left } = arena.fighters[seat];
      const added = Object.entries({ skills, fullHealth, target, targetChosen, left });
      return { ...fighter, ...Object.fromEntries(added.filter(([, value]) => value !== undefined)) };
    }),
    ...(teams && { teams }),
    tickOffset,
    notices: [...notices],
    variants: Object.fromEntries(variants.map(({ id, hooks, own }) => [id, hooks.view(arena, own, showsSecretsOf)])),
  };
}

export function view(arena: Arena, viewer: Viewer<AnySeat>, finished: boolean): TeamArenaView {
  const { rules, tick, fighters, ties, happenings } = arena;
  const showsSecretsOf = (seat: AnySeat) => finished || seat === viewer;
  const plain = {
    tick,
    lastTick: rules.fightTicks,
    radius: rules.ground.radius,
    fullHealth: rules.health,
    fullStamina: rules.stamina.full,
    meterDecayRate: rules.meter.decayRate,
    fighters: mapSeats(fighters, (fighter, seat) => fighterView(rules, fighter, showsSecretsOf(seat))),
    escalation: ties,
    happenings: [...happenings],
  };
  return arena.variants.length > 0 ? withVariants(arena, plain, showsSecretsOf) : plain;
}

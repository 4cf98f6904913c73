import { GAMES } from "../../dist/rules/index.js";

const ARCHETYPES = ["charger", "technician", "bulwark"];

/** By game: the changes that make a match short enough to play to its end. A joust is short already. */
export const SHORT_RULESETS = {
  arena: { base: "arena-full", changes: { fightTicks: 60 } },
  tactics: { base: "tactics-normal", changes: { turns: 1 } },
};

export function loadoutFor(random, name, game) {
  if (game === "joust") return { archetype: random.pick(`${name}/archetype`, ARCHETYPES) };
  return GAMES.find(({ id }) => id === game).exampleLoadout;
}

/** The ladders add mostly jousts, so the other games get more of what is left. */
export const gameFor = (random, name) => random.pick(`${name}/game`, ["joust", "arena", "arena", "tactics", "tactics"]);

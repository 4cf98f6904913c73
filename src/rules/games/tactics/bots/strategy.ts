import type { BotStrategy } from "../../../game/index.ts";
import { draw } from "../../../game/index.ts";
import { boardOf } from "../board.ts";
import { FORMATIONS } from "../names.ts";
import type { TacticsRules } from "../ruleset-schema.ts";
import type { Squad } from "../squad.ts";
import type { TacticsView } from "../view-schema.ts";
import { chooseOrder } from "./novice.ts";

const EVENLY = FORMATIONS.map(() => 1);

export const botStrategy: BotStrategy<TacticsRules, Squad, TacticsView> = {
  levels: ["novice"],
  habits: {},
  choose({ rules, seat, view, step }, { dice }) {
    if (step.name === "deploy") return { move: draw(dice, FORMATIONS, EVENLY) };
    return { move: chooseOrder({ rules, board: boardOf(rules.map), units: view.units }, seat, view.turn, dice) };
  },
};

import "./panels.css";
import "./scene.css";
import { counted, nameOf } from "../../format.ts";
import type { GameScreens } from "../contract.ts";
import { Primer } from "./how-to-play.tsx";
import { Record } from "./match-log.tsx";
import { Moves } from "./moves.tsx";
import { narrate } from "./narration.ts";
import { Stage } from "./playfield.tsx";
import { Portrait, Poster } from "./scene.tsx";
import { exchangesIn } from "./state.ts";

/** When the blow lands in scene.css. */
const UNTIL_THE_HIT_MS = 900;

export const joust: GameScreens<"joust"> = {
  pitch: {
    name: "Joust",
    title: "Take up the lance",
    line: "Both riders choose in secret, and there are no dice. Read your rival, and ride them down.",
    start: "Joust now",
  },
  reasons: {
    points: "on points",
    hits: "on hits in the melee",
    critical: "with a critical blow",
    exhaustion: "when both were spent",
  },
  Poster,
  Portrait,
  Primer,
  Stage,
  Moves,
  Record,
  armoury: async () => (await import("./armoury.tsx")).Armoury,
  describeLoadout: ({ archetype, gear }, guide) =>
    `${nameOf(archetype, guide)} with ${counted(Object.keys(gear).length, "piece")} of gear`,
  narrate,
  suspenseMs: (before, after) => (exchangesIn(after) > exchangesIn(before) ? UNTIL_THE_HIT_MS : 0),
};

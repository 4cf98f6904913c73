import "./panels.css";
import "./scene.css";
import "./sideways.css";
import { displayName, plural } from "../../format.ts";
import type { DedicatedScreens } from "../contract.ts";
import { HowToPlay } from "./how-to-play.tsx";
import { MatchLog } from "./match-log.tsx";
import { Moves } from "./moves.tsx";
import { describeMoves, narrate } from "./narration.ts";
import { Playfield } from "./playfield.tsx";
import { Portrait, Poster } from "./scene.tsx";
import { exchangeCount } from "./state.ts";

/** When the blow lands in scene.css. */
const HIT_DELAY_MS = 900;

export const joust: DedicatedScreens<"joust"> = {
  versions: [1],
  rulesetFields: ["archetypes", "speeds", "joustAttacks", "meleeAttacks"],
  lobbyText: {
    title: "Take up the lance",
    tagline: "Both riders choose in secret, and there are no dice. Read your rival, and ride them down.",
    playButton: "Joust now",
  },
  reasons: {
    points: "on points",
    hits: "on hits in the melee",
    critical: "with a critical blow",
    exhaustion: "when both were spent",
  },
  Poster,
  Portrait,
  HowToPlay,
  Playfield,
  Moves,
  MatchLog,
  armoury: async () => (await import("./armoury.tsx")).Armoury,
  describeLoadout: ({ archetype, gear }, guide) =>
    `${displayName(archetype, guide)} with ${plural(Object.keys(gear).length, "piece")} of gear`,
  narrate,
  describeMoves,
  animationMs: (before, after) => (exchangeCount(after) > exchangeCount(before) ? HIT_DELAY_MS : 0),
};

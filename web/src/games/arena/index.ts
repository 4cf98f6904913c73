import "./skill-icons.css";
import "./floor.css";
import { h } from "preact";
import type { VariantId } from "tiltyard/rules";
import { lazy } from "../../components/loading.tsx";
import type { DedicatedScreens } from "../contract.ts";
import { describeLoadout } from "./loadout.ts";
import { Portrait, Poster } from "./poster.tsx";

/** Long enough to see the last blow, and to stop tapping before the Rematch button appears. */
const LAST_BLOW_MS = 1200;

const VARIANT_IDS: VariantId[] = [
  "roulette",
  "mirror",
  "comboBreaker",
  "draft",
  "boss",
  "prediction",
  "quantum",
  "teamFight",
  "permadeath",
  "wager",
];

let fight: typeof import("./fight.ts");

async function load() {
  fight = await import("./fight.ts");
  return fight;
}

export const arena: DedicatedScreens<"arena"> = {
  versions: [1],
  rulesetFields: ["skills", "meter", "fightTicks"],
  lobbyText: {
    title: "Enter the arena",
    tagline: "A duel in real time. Every heavy blow shows itself first: read the tell, and answer it.",
    playButton: "Duel now",
  },
  reasons: {
    knockout: "by knockout",
    health: "on health",
    dexterity: "on dexterity",
    purse: "with the larger purse",
    "empty-purse": "by taking every chip",
  },
  Poster,
  Portrait,
  load,
  HowToPlay: lazy(async () => (await load()).HowToPlay, true),
  Playfield: (props) => h(fight.Playfield, props),
  Moves: (props) => h(fight.Moves, props),
  MatchLog: (props) => h(fight.MatchLog, props),
  narrate: (props) => fight.narrate(props),
  realTime: true,
  countdownStep: "ready",
  isVariant: (guide) => VARIANT_IDS.some((id) => guide[id]),
  teamName: ({ boss }, index) => (boss ? ["The boss", "The heroes"][index] : undefined),
  armoury: async () => (await import("./armoury.tsx")).Armoury,
  describeLoadout,
  animationMs: (before, after) => (before.step?.live && after.result?.reason === "knockout" ? LAST_BLOW_MS : 0),
};

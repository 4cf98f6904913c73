import "./skill-icons.css";
import "./floor.css";
import "./panels.css";
import "./briefing.css";
import "./controls.css";
import "./sideways.css";
import type { DedicatedScreens } from "../contract.ts";
import { HowToPlay } from "./how-to-play.tsx";
import { MatchLog } from "./match-log.tsx";
import { Moves } from "./moves.tsx";
import { describeLoadout, narrate } from "./narration.ts";
import { Playfield } from "./playfield.tsx";
import { Portrait, Poster } from "./poster.tsx";
import { READY } from "./state.ts";

/** Long enough to see the last blow, and to stop tapping before the Rematch button appears. */
const LAST_BLOW_MS = 1200;

export const arena: DedicatedScreens<"arena"> = {
  versions: [1],
  rulesetFields: ["skills", "meter", "fightTicks"],
  lobbyText: {
    title: "Enter the arena",
    tagline: "A duel in real time. Every heavy blow shows itself first: read the tell, and answer it.",
    playButton: "Duel now",
  },
  reasons: { knockout: "by knockout", health: "on health" },
  Poster,
  Portrait,
  HowToPlay,
  Playfield,
  Moves,
  realTime: true,
  countdownStep: READY,
  MatchLog,
  armoury: async () => (await import("./armoury.tsx")).Armoury,
  describeLoadout,
  narrate,
  animationMs: (before, after) => (before.step?.live && after.result?.reason === "knockout" ? LAST_BLOW_MS : 0),
};

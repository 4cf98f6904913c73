import "./skill-icons.css";
import "./floor.css";
import "./panels.css";
import "./briefing.css";
import "./controls.css";
import type { GameScreens } from "../contract.ts";
import { Primer } from "./how-to-play.tsx";
import { Record } from "./match-log.tsx";
import { Moves } from "./moves.tsx";
import { describeLoadout, narrate } from "./narration.ts";
import { Stage } from "./playfield.tsx";
import { Portrait, Poster } from "./poster.tsx";

/** Long enough to see the last blow, and for a busy thumb to stop before Rematch appears under it. */
const LAST_BLOW_MS = 1200;

export const arena: GameScreens<"arena"> = {
  pitch: {
    name: "Arena",
    title: "Enter the arena",
    line: "A duel in real time. Every heavy blow shows itself first: read the tell, and answer it.",
    start: "Duel now",
  },
  reasons: { knockout: "by knockout", health: "on health" },
  Poster,
  Portrait,
  Primer,
  Stage,
  Moves,
  realTime: true,
  Record,
  armoury: async () => (await import("./armoury.tsx")).Armoury,
  describeLoadout,
  narrate,
  suspenseMs: (before, after) => (before.step?.live && after.result?.reason === "knockout" ? LAST_BLOW_MS : 0),
};

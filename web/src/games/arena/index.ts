import "./signs.css";
import "./floor.css";
import "./panels.css";
import "./briefing.css";
import "./controls.css";
import type { GameScreens } from "../screens.ts";
import { Moves } from "./moves.tsx";
import { describeLoadout, narrate } from "./narration.ts";
import { Portrait, Poster } from "./poster.tsx";
import { Primer } from "./primer.tsx";
import { Record } from "./record.tsx";
import { Stage } from "./stage.tsx";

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

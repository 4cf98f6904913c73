import "./board.css";
import "./panels.css";
import type { Recruit } from "tiltyard/rules";
import type { GameScreens } from "../contract.ts";
import { Primer } from "./how-to-play.tsx";
import { Record } from "./match-log.tsx";
import { Moves } from "./moves.tsx";
import { narrate, spaced } from "./narration.ts";
import { suspenseMs } from "./playback.ts";
import { Stage } from "./playfield.tsx";
import { Portrait, Poster } from "./poster.tsx";

function describeRecruit({ armor, traits }: Recruit): string {
  return traits.length > 0 ? `${armor} with ${traits.map(spaced).join(" and ")}` : armor;
}

export const tactics: GameScreens<"tactics"> = {
  pitch: {
    name: "Tactics",
    title: "Take the field",
    line: "Three against three on a field of hexes, with no dice. Find cover, and make every action point count.",
    start: "Fight now",
  },
  reasons: { elimination: "with the last squad standing", health: "on health" },
  Poster,
  Portrait,
  Primer,
  Stage,
  Moves,
  longTurns: true,
  Record,
  armoury: async () => (await import("./armoury.tsx")).Armoury,
  describeLoadout: ({ units }) => `Three units: ${units.map(describeRecruit).join(", ")}`,
  narrate,
  suspenseMs,
};

import "./board.css";
import "./panels.css";
import "./sideways.css";
import type { Recruit } from "tiltyard/rules";
import type { DedicatedScreens } from "../contract.ts";
import { HowToPlay } from "./how-to-play.tsx";
import { MatchLog } from "./match-log.tsx";
import { Moves } from "./moves.tsx";
import { narrate, spaced } from "./narration.ts";
import { animationMs } from "./playback.ts";
import { Playfield } from "./playfield.tsx";
import { Portrait, Poster } from "./poster.tsx";

function describeRecruit({ armor, traits }: Recruit): string {
  return traits.length > 0 ? `${armor} with ${traits.map(spaced).join(" and ")}` : armor;
}

export const tactics: DedicatedScreens<"tactics"> = {
  versions: [1],
  rulesetFields: ["ap", "shoot", "stun", "armor"],
  lobbyText: {
    title: "Take the field",
    tagline: "Three against three on a field of hexes, with no dice. Find cover, and make every action point count.",
    playButton: "Fight now",
  },
  reasons: { elimination: "with the last squad standing", health: "on health" },
  Poster,
  Portrait,
  HowToPlay,
  Playfield,
  Moves,
  longTurns: true,
  nothingHidden: true,
  MatchLog,
  armoury: async () => (await import("./armoury.tsx")).Armoury,
  describeLoadout: ({ units }) => `Three units: ${units.map(describeRecruit).join(", ")}`,
  narrate,
  animationMs,
};

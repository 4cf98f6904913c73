// The screens for a game that has none of its own. They need only its legal moves, its view and its display names.
import "./generic.css";
import type { RulesetGuide } from "../../api-types.ts";
import { gameName } from "../../state/catalog.ts";
import type { GameScreens } from "../contract.ts";
import { HowToPlay } from "./how-to-play.tsx";
import { MatchLog, narrate } from "./match-log.tsx";
import { Moves } from "./moves.tsx";
import { Playfield } from "./playfield.tsx";
import { Portrait, Poster } from "./poster.tsx";

const armoury: GameScreens["armoury"] = async () => (await import("./armoury.tsx")).Armoury;

export function genericScreens({ game, description }: RulesetGuide): GameScreens {
  return {
    lobbyText: { title: gameName(game), tagline: description, playButton: "Play now" },
    Poster,
    Portrait,
    HowToPlay,
    Playfield,
    Moves,
    MatchLog,
    armoury,
    describeLoadout: (loadout, { exampleLoadout }) =>
      JSON.stringify(loadout) === JSON.stringify(exampleLoadout) ? "The standard loadout" : "Your own loadout",
    narrate,
    animationMs: () => 0,
  };
}

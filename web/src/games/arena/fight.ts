// The parts of the arena that are loaded on demand.
import "./panels.css";
import "./briefing.css";
import "./controls.css";
import "./teams.css";
import "./variants/variants.css";
import "./sideways.css";

export { HowToPlay } from "./how-to-play.tsx";
export { MatchLog } from "./match-log.tsx";
export { Moves } from "./moves.tsx";
export { narrate } from "./narration.ts";
export { Playfield } from "./playfield.tsx";

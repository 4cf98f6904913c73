import type { ComponentType } from "preact";
import type { GameId, Loadout, MatchView, RulesetGuide, StepView } from "tiltyard/client";
import type { Livery } from "../heraldry/livery.ts";

/** A match that has started, live or as one frame of a replay. */
export interface MatchProps<Id extends GameId = GameId> {
  view: MatchView<Id>;
  guide: RulesetGuide<Id>;
}

/** In a live step, where a refusal is no fault, it resolves with the reason for one. */
export type Play = (move: string) => Promise<string | null>;

export interface PlayfieldProps<Id extends GameId = GameId> extends MatchProps<Id> {
  /** Ahead of `view` for `suspenseMs`, so that an outcome can be acted out before it is told. */
  latest: MatchView<Id>;
  /** While the viewer is asked for a move. */
  play?: Play;
  /** In a live step, the game time to draw, with its fraction. */
  tick?(): number | null;
}

export interface MovesProps<Id extends GameId = GameId> extends MatchProps<Id> {
  step: StepView;
  play: Play;
  /** The last move is still on its way, so no other may be played. Only where the game has `longTurns`. */
  sending: boolean;
  tick: PlayfieldProps["tick"];
}

export interface ArmouryProps<Id extends GameId = GameId> {
  guide: RulesetGuide<Id>;
  loadout: Loadout<Id>;
  onChange(loadout: Loadout<Id>): void;
}

/** All that the page needs to show one game. */
export interface GameScreens<Id extends GameId = GameId> {
  /** The game's name, the lobby's heading, the line under it, and its main button. */
  lobbyText: { name: string; title: string; tagline: string; playButton: string };
  /** How each of the game's own results was reached, to follow "won". */
  reasons: Record<string, string>;
  Poster: ComponentType<{ livery: Livery; rival: Livery }>;
  Portrait: ComponentType<{ livery: Livery }>;
  HowToPlay: ComponentType<{ guide: RulesetGuide<Id> }>;
  Playfield: ComponentType<PlayfieldProps<Id>>;
  Moves: ComponentType<MovesProps<Id>>;
  /** A turn is many open steps, so `Moves` stays mounted through them, and keeps the focus. */
  longTurns?: boolean;
  /** It is played in a live step, where no choice has a clock. */
  realTime?: boolean;
  /** The match so far, in detail. */
  MatchLog: ComponentType<MatchProps<Id>>;
  /** Fetched when it is opened, since it runs the rules. */
  armoury(): Promise<ComponentType<ArmouryProps<Id>>>;
  describeLoadout(loadout: Loadout<Id>, guide: RulesetGuide<Id>): string;
  /** What last happened, for the live region. */
  narrate(props: MatchProps<Id>): string;
  animationMs(before: MatchView<Id>, after: MatchView<Id>): number;
}

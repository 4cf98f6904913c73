import type { ComponentType } from "preact";
import type { Seat } from "tiltyard/client";
import type { Loadout, MatchView, RulesetGuide } from "../api-types.ts";
import type { Livery } from "../heraldry/livery.ts";

/** A match that has started, either live or as one frame of a replay, with its ruleset. */
export interface MatchProps<Id extends string = string> {
  view: MatchView<Id>;
  guide: RulesetGuide<Id>;
}

/** Sends a move. It resolves with null or, in a live step, where refusals are normal, with the reason for one. */
export type Play = (move: string) => Promise<string | null>;

export interface PlayfieldProps<Id extends string = string> extends MatchProps<Id> {
  /** The newest view. `view` lags behind it for `animationMs`, so that an outcome is shown before it is described. */
  latest: MatchView<Id>;
  /** Set only while the viewer is asked for a move. */
  play?: Play;
  /** In a live step, the game time to draw, with its fraction. */
  tick?(): number | null;
}

export interface MovesProps<Id extends string = string> extends MatchProps<Id> {
  step: NonNullable<MatchView<Id>["step"]>;
  play: Play;
  /** True while the previous move is being sent. It can be true only in a game with `longTurns`. */
  sending: boolean;
  tick: PlayfieldProps["tick"];
}

export interface ClosedStep {
  name: string;
  moves: Partial<Record<Seat, string>>;
}

export interface ArmouryProps<Id extends string = string> {
  guide: RulesetGuide<Id>;
  loadout: Loadout<Id>;
  /** The ids of the items that the player may use, or null if they may use any. */
  owned: ReadonlySet<string> | null;
  onChange(loadout: Loadout<Id>): void;
}

/** All that the page needs to show one game. */
export interface GameScreens<Id extends string = string> {
  /** The lobby's heading, the line under it, and the button that starts a match against a bot. */
  lobbyText: { title: string; tagline: string; playButton: string };
  Poster: ComponentType<{ livery: Livery; rival: Livery }>;
  Portrait: ComponentType<{ livery: Livery }>;
  HowToPlay: ComponentType<{ guide: RulesetGuide<Id> }>;
  Playfield: ComponentType<PlayfieldProps<Id>>;
  Moves: ComponentType<MovesProps<Id>>;
  /** Set it if a turn has many open steps. `Moves` then stays mounted through them, and keeps the focus. */
  longTurns?: boolean;
  /** Set it if the game is played in a live step, where moves have no time limit. */
  realTime?: boolean;
  /** Whether a ruleset changes how the game is played, so that its description must be read before playing. */
  isVariant?(guide: RulesetGuide<Id>): boolean;
  /** A team's name, by its place in the view's `teams`. The lobby lets a player choose among named teams. */
  teamName?(guide: RulesetGuide<Id>, index: number): string | undefined;
  /** The sealed step, with one legal move, that ends in a countdown. `Moves` is shown through it and stays mounted. */
  countdownStep?: string;
  /** The match so far, in detail. */
  MatchLog: ComponentType<MatchProps<Id>>;
  /** Loads the loadout editor on demand, because an editor may import the rules. */
  armoury(): Promise<ComponentType<ArmouryProps<Id>>>;
  describeLoadout(loadout: Loadout<Id>, guide: RulesetGuide<Id>): string;
  /** Describes the latest event, for screen readers. */
  narrate(props: MatchProps<Id>): string;
  animationMs(before: MatchView<Id>, after: MatchView<Id>): number;
}

/** The screens that were written for one game. */
export interface DedicatedScreens<Id extends string = string> extends GameScreens<Id> {
  /** The versions of the game that these screens can show. */
  versions: number[];
  /** Fields that every ruleset of the game has. They distinguish it from a studio's own game with the same id. */
  rulesetFields: (keyof RulesetGuide<Id>)[];
  /** Fetches the code that only a match needs. `Playfield`, `Moves`, `MatchLog` and `narrate` are used only after it. */
  load?(): Promise<unknown>;
  /** For each of the game's own result reasons, a phrase to follow "won". */
  reasons: Record<string, string>;
  /** Set it if the game hides nothing from a spectator. Its replay then shows the views that a spectator saw. */
  nothingHidden?: boolean;
  /** For a game with items: the loadout without any that the player lacks. Its armoury must offer only owned ones. */
  withoutUnowned?(loadout: Loadout<Id>, owned: ReadonlySet<string>): Loadout<Id>;
  /** For a replay: what a step's moves were, where the views before and after do not show it. */
  describeMoves?(props: MatchProps<Id>, step: ClosedStep): string;
}

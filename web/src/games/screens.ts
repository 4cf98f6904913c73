import type { ComponentType } from "preact";
import type { Loadout, MatchView, RulesetGuide, StepView } from "tiltyard/client";
import type { Livery } from "../heraldry/livery.ts";

/** A match that has started, live or as one frame of a replay. */
export interface Sight {
  view: MatchView;
  guide: RulesetGuide;
}

export interface StageProps extends Sight {
  /** Ahead of `view` for `suspenseMs`, so that an outcome can be acted out before it is told. */
  latest: MatchView;
}

export interface MovesProps extends Sight {
  step: StepView;
  play(move: string): void;
}

export interface ArmouryProps {
  guide: RulesetGuide;
  loadout: Loadout;
  onChange(loadout: Loadout): void;
}

/** All that the page needs to show one game. */
export interface GameScreens {
  /** The lobby's heading, the line under it, and its main button. */
  pitch: { title: string; line: string; start: string };
  /** How each of the game's own results was reached, to follow "won". */
  reasons: Record<string, string>;
  Poster: ComponentType<{ livery: Livery; rival: Livery }>;
  Portrait: ComponentType<{ livery: Livery }>;
  Primer: ComponentType<{ guide: RulesetGuide }>;
  Stage: ComponentType<StageProps>;
  Moves: ComponentType<MovesProps>;
  /** The match so far, in detail. */
  Record: ComponentType<Sight>;
  /** Fetched when it is opened, since it runs the rules. */
  armoury(): Promise<ComponentType<ArmouryProps>>;
  describeLoadout(loadout: Loadout, guide: RulesetGuide): string;
  describeMove(move: string, guide: RulesetGuide): string;
  /** What last happened, for the live region. */
  narrate(sight: Sight): string;
  suspenseMs(before: MatchView, after: MatchView): number;
}

import type { ComponentChildren, ComponentType } from "preact";
import type { AnySeat } from "tiltyard/client";
import type { ArenaNotice, TeamFighterView, VariantId, VariantsView } from "tiltyard/rules";
import type { MatchProps, MovesProps } from "../../contract.ts";
import type { Control } from "../skills.ts";
import type { Guide, Point } from "../state.ts";

export type Settings<Id extends VariantId> = NonNullable<Guide[Id]>;

/** A match, with this variant's part of its ruleset and of its view. */
export interface Shown<Id extends VariantId> extends MatchProps<"arena"> {
  settings: Settings<Id>;
  own: NonNullable<VariantsView[Id]>;
  /** The tick of the fight. */
  t: number;
}

export type StepProps<Id extends VariantId> = Shown<Id> & MovesProps<"arena">;

export interface NoticeWords {
  /** Drawn on the fighter. */
  flash: string;
  /** For the log. `who` may be "You", and `other` "you". */
  describe(parts: { who: string; other: string; skill: string; damage: number }): string;
}

/** All that the page needs to show one variant. `S` is the seats that it can have. */
export interface VariantScreens<Id extends VariantId = VariantId, S extends AnySeat = AnySeat> {
  name: string;
  /** Its part of "How to play". */
  explain(settings: Settings<Id>, guide: Guide): string;
  /** The middle of its row above the meters. */
  summary(shown: Shown<Id>): string;
  /** One fighter's end of that row. */
  side?(shown: Shown<Id>, seat: S): ComponentChildren;
  /** For a screen reader, if there is something that matters more than the last blow. */
  announce?(shown: Shown<Id>): string | null;
  /** The controls for each of its steps, by name. */
  steps?: Record<string, ComponentType<StepProps<Id>>>;
  /** An input that it adds to the fight. */
  input?: { id: Control; isReady(shown: Shown<Id>, self: TeamFighterView): boolean };
  /** What the button of a skill that it bars says. Null if it bars skills for good, which then get no button. */
  barredNote?: string | null;
  /** Drawn on the floor, under the fighters. */
  Marks?: ComponentType<Shown<Id> & { placeOf(seat: AnySeat): Point }>;
  notices?: Partial<Record<ArenaNotice["kind"], NoticeWords>>;
}

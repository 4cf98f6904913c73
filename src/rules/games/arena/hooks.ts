// The points at which a variant can change a fight. The core calls them in the order of the list in variants/list.ts.
import type { AnySeat, Moves, Result, Roll, Step } from "../../game/index.ts";
import type { SkillId, StrikeId } from "./names.ts";
import type { Arena, WorkingCopy } from "./state.ts";

/**
 * `own` is the variant's own state. A hook that is given a working copy may assign to the fields of `own`, but must
 * replace anything deeper.
 */
export interface Hooks<Own = object, View = unknown> {
  view(arena: Arena, own: Own, showsSecretsOf: (seat: AnySeat) => boolean): View;
  /** The `ready` step has closed. */
  onReady?(copy: WorkingCopy, own: Own, roll: Roll): void;
  /** Sealed or open steps of the variant's own. The fight stands still while one is due. */
  steps?: {
    due(arena: Arena, own: Own): Step<AnySeat> | null;
    legal(arena: Arena, own: Own, seat: AnySeat): string[];
    play(copy: WorkingCopy, own: Own, moves: Moves<AnySeat>): void;
  };
  /** A live input of the variant's own. */
  input?: {
    id: string;
    objection(arena: Arena, own: Own, seat: AnySeat): string | null;
    play(copy: WorkingCopy, own: Own, seat: AnySeat, roll: Roll): void;
  };
  /** The reason to give for a skill that the variant has left out of a fighter's `skills`. */
  whyBarred?(own: Own, seat: AnySeat, skill: SkillId): string;
  onSkillStart?(copy: WorkingCopy, own: Own, seat: AnySeat, skill: SkillId): void;
  /** With teams: whom a strike hits if they are in its range. */
  exposedTo?(arena: Arena, own: Own, seat: AnySeat, skill: StrikeId): AnySeat[];
  onExchange?(copy: WorkingCopy, own: Own, winner: AnySeat, loser: AnySeat): void;
  /** The ticks at which `onTimer` is needed. It is also called at other ticks, after their blows have landed. */
  timers?(own: Own): number[];
  onTimer?(copy: WorkingCopy, own: Own): void;
  /** Runs after every tick and every input. It may change the view only when something else has changed it too. */
  afterChange?(copy: WorkingCopy, own: Own): void;
  /** An ending of the variant's own. A knockout comes before it, and the end of time after it. */
  result?(arena: Arena, own: Own): Result<AnySeat> | null;
}

/** A variant that is on in a match. */
export interface ActiveVariant {
  id: string;
  hooks: Hooks;
  own: object;
}

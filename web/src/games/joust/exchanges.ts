import type { MatchView } from "tiltyard/client";
import type { PassView, RoundView } from "tiltyard/rules";
import { rivalOf } from "../../match/seats.ts";
import { stateOf } from "./state.ts";

/** A finished pass or melee round. */
export interface Exchange {
  title: string;
  clash: PassView | RoundView;
  /** The moves that a bot expected of its opponent, and acted on. */
  reads: { expected: string; right: boolean }[];
}

export function exchangesOf(view: MatchView<"joust">): Exchange[] {
  const { passes, rounds } = stateOf(view);
  const sealed = view.reveals.filter(({ seat }) => seat === "a");
  // Reads are listed by step. An exchange runs from its declaration, or its one melee step, until the next begins.
  const firstSteps = [
    ...sealed.filter(({ move }) => move.includes("/")),
    ...sealed.slice(sealed.length - rounds.length),
  ].map(({ step }) => step);

  return [...passes, ...rounds].map((clash, index) => {
    const [first = 0, next = Number.POSITIVE_INFINITY] = firstSteps.slice(index);
    const side = clash[rivalOf(view.bot?.seat ?? "b")];
    const playedIn = (step: number) => {
      if (!("speed" in side)) return side.attack;
      if (step === first) return `${side.speed}/${side.declared}`;
      return side.attack === side.declared ? "hold" : side.attack;
    };
    return {
      title: index < passes.length ? `Pass ${index + 1}` : `Round ${index - passes.length + 1}`,
      clash,
      reads: (view.bot?.reads ?? [])
        .filter(({ step }) => step >= first && step < next)
        .map(({ step, expected }) => ({ expected, right: expected === playedIn(step) })),
    };
  });
}

/** What a move counts for, against the one after it. It halves in 23 moves, or four to five jousts. */
const DECAY = 0.97;

/** Ways of saying "this moment is like that one". Of two that do equally well, the earlier is believed. */
const CONTEXTS: ((moves: string[], inMatch: number) => string)[] = [
  (moves) => moves.slice(-3).join(" "),
  (moves) => moves.slice(-2).join(" "),
  (moves) => moves.slice(-1).join(" "),
  (_, inMatch) => String(inMatch),
  () => "",
];

/** Guesses that a player will do what they did most in like moments, and keeps its own score. */
class ContextModel {
  private readonly tallies = new Map<string, Map<string, number>>();
  private right = 0;
  private tries = 0;

  guess(context: string): string | null {
    return highestScoring(this.tallies.get(context) ?? []);
  }

  /** A newcomer starts with a little credit, and loses it fast. */
  accuracy(weight: number): number {
    return (this.right + weight / 4) / (this.tries + weight);
  }

  observe(context: string, move: string, weight: number): void {
    const guess = this.guess(context);
    if (guess !== null) this.tries += weight;
    if (guess === move) this.right += weight;
    const tally = this.tallies.get(context) ?? new Map<string, number>();
    this.tallies.set(context, tally.set(move, (tally.get(move) ?? 0) + weight));
  }
}

function highestScoring<T>(scored: Iterable<[T, number]>): T | null {
  let best: [T, number] | undefined;
  for (const each of scored) if (!best || each[1] > best[1]) best = each;
  return best ? best[0] : null;
}

export interface Prediction {
  /** Null with nothing to go on. */
  next: string | null;
  /** How many of the moves it would have foreseen, had it been asked before each. */
  correct: number;
}

/** The boss's predictor. It takes one kind of move, match by match, with the match in hand last. */
export function predict(matches: string[][]): Prediction {
  const models = CONTEXTS.map((contextOf) => ({ contextOf, model: new ContextModel() }));
  const moves: string[] = [];
  // Each move outweighs the last, which is the same as the old ones fading.
  let weight = 1;
  let correct = 0;
  const guess = (inMatch: number) =>
    highestScoring(
      models.flatMap(({ contextOf, model }): [string, number][] => {
        const move = model.guess(contextOf(moves, inMatch));
        return move === null ? [] : [[move, model.accuracy(weight)]];
      }),
    );
  for (const match of matches) {
    for (const [inMatch, move] of match.entries()) {
      if (guess(inMatch) === move) correct++;
      for (const { contextOf, model } of models) model.observe(contextOf(moves, inMatch), move, weight);
      moves.push(move);
      weight /= DECAY;
    }
  }
  return { next: guess(matches.at(-1)?.length ?? 0), correct };
}

/** The reader's. Of equals, the latest. */
export function mostFrequent(moves: string[]): string | null {
  return highestScoring(
    moves.toReversed().map((move): [string, number] => [move, moves.filter((each) => each === move).length]),
  );
}

/** The weight of a move compared with the one after it. A weight halves in 23 moves, or four to five jousts. */
const DECAY = 0.97;

/**
 * Each model groups past moves by one context: the last three, two or one moves, the move's number in the match, or
 * nothing. If two models are equally accurate, the earlier one is used.
 */
const CONTEXTS: ((moves: string[], inMatch: number) => string)[] = [
  (moves) => moves.slice(-3).join(" "),
  (moves) => moves.slice(-2).join(" "),
  (moves) => moves.slice(-1).join(" "),
  (_, inMatch) => String(inMatch),
  () => "",
];

/** Predicts the move that a player has made most often in the same context, and tracks its own accuracy. */
class ContextModel {
  private readonly tallies = new Map<string, Map<string, number>>();
  private right = 0;
  private tries = 0;

  guess(context: string): string | null {
    return highestScoring(this.tallies.get(context) ?? []);
  }

  /** A new model starts at 25%, and its real results soon outweigh that. */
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
  /** Null if there are no earlier moves. */
  next: string | null;
  /** How many of the given moves it would have predicted correctly. */
  correct: number;
}

/** The boss's predictor. It takes the moves of one kind, grouped by match, with the current match last. */
export function predict(matches: string[][]): Prediction {
  const models = CONTEXTS.map((contextOf) => ({ contextOf, model: new ContextModel() }));
  const moves: string[] = [];
  // Giving each move more weight than the last is equivalent to decaying all the older ones.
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

/** The reader's predictor. Ties go to the latest move. */
export function mostFrequent(moves: string[]): string | null {
  return highestScoring(
    moves.toReversed().map((move): [string, number] => [move, moves.filter((each) => each === move).length]),
  );
}

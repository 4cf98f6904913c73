import { z } from "zod";
import type { Game } from "../game/contract.ts";
import type { Habits } from "./habits.ts";
import { predict } from "./predictor.ts";

const score = z
  .number()
  .nullable()
  .describe("The share of moves that the boss bot would have predicted, from 0 to 1. Null with no moves.");

const kindSchema = z.object({
  kind: z.string().describe("The name of a step in the game."),
  moves: z.int(),
  score,
  chance: z.number().describe("The score that moves chosen at random would get."),
  use: z
    .array(z.object({ move: z.string(), count: z.int(), share: z.number() }))
    .describe("How often each move was used, most common first."),
  sequences: z
    .array(z.object({ moves: z.array(z.string()), count: z.int() }))
    .describe("The most common sequences of two and three moves."),
});

export const predictabilitySchema = z
  .object({ game: z.string(), matches: z.int(), moves: z.int(), score, kinds: z.array(kindSchema), tip: z.string() })
  .meta({ id: "Predictability" });

export type Predictability = z.infer<typeof predictabilitySchema>;
type Kind = z.infer<typeof kindSchema>;

const SEQUENCES_SHOWN = 5;
const MIN_MOVES_FOR_TIP = 5;
/** A tip is given if the predictor scores this much above chance. */
const TIP_THRESHOLD = 0.2;

function sequencesIn(matches: string[][]): Kind["sequences"] {
  const runs = new Map<string, { moves: string[]; count: number }>();
  for (const match of matches) {
    for (const length of [3, 2]) {
      for (let from = 0; from + length <= match.length; from++) {
        const moves = match.slice(from, from + length);
        runs.set(moves.join(" "), { moves, count: (runs.get(moves.join(" "))?.count ?? 0) + 1 });
      }
    }
  }
  const repeated = [...runs.values()].filter(({ count }) => count > 1);
  return repeated.sort((x, y) => y.count - x.count || y.moves.length - x.moves.length).slice(0, SEQUENCES_SHOWN);
}

function kindOf(kind: string, choices: readonly string[], matches: string[][]): Kind {
  const played = matches.flat();
  const use = choices.map((move) => {
    const count = played.filter((each) => each === move).length;
    return { move, count, share: count / (played.length || 1) };
  });
  return {
    kind,
    moves: played.length,
    score: played.length > 0 ? predict(matches).correct / played.length : null,
    chance: 1 / choices.length,
    use: use.sort((x, y) => y.count - x.count),
    sequences: sequencesIn(matches),
  };
}

function tipFor(kinds: Kind[], names: Record<string, string>): string {
  const displayName = (move = "") =>
    move
      .split("/")
      .map((id) => names[id] ?? id)
      .join(" ");
  if (kinds.length === 0) return "No habits are read in this game.";
  const withEnoughMoves = kinds.filter(({ moves }) => moves >= MIN_MOVES_FOR_TIP);
  if (withEnoughMoves.length === 0) return "Play another match or two, and your habits will start to show.";
  const worst = withEnoughMoves.find(({ score, chance }) => (score ?? 0) - chance >= TIP_THRESHOLD);
  if (!worst) return "You are hard to read. Keep mixing your moves.";
  const [favourite] = worst.use;
  const [run] = worst.sequences;
  if (run && favourite && favourite.share < 0.5) {
    return `You have played ${run.moves.map(displayName).join(", then ")} ${run.count} times. Break the pattern now and then.`;
  }
  const share = Math.round((favourite?.share ?? 0) * 100);
  return `You choose ${displayName(favourite?.move)} ${share}% of the time, and an opponent can plan on that. Surprise them.`;
}

/** Reports how predictable a player is, from their remembered matches, oldest first. */
export function predictabilityOf(game: Game, memory: Habits[]): Predictability {
  const kinds = Object.entries(game.bots.habits).map(([kind, choices]) =>
    kindOf(
      kind,
      choices,
      memory.map((each) => each[kind] ?? []),
    ),
  );
  const moves = kinds.reduce((sum, kind) => sum + kind.moves, 0);
  const correct = kinds.reduce((sum, kind) => sum + Math.round((kind.score ?? 0) * kind.moves), 0);
  return {
    game: game.id,
    matches: memory.length,
    moves,
    score: moves > 0 ? correct / moves : null,
    kinds,
    tip: tipFor(kinds, game.names),
  };
}

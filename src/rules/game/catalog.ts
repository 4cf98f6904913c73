import { type BuiltIn, type Game, gameVersionOf, type Ruleset } from "./contract.ts";
import { problemsInDefinitions } from "./definition-checks.ts";
import { type HostedItem, itemsOfGames } from "./items.ts";

export interface HostedRuleset extends BuiltIn {
  game: Game;
}

/** The games that one server hosts. It may hold several versions of a game; new matches use the newest. */
export class GameCatalog {
  /** The newest version of each game, in the order in which the games were first listed. */
  readonly current: readonly Game[];
  /** For requests that name no game. */
  readonly defaultGame: Game;
  /** The game of the `normalized` and `geared` ladders: the first that has gear, or else the default. */
  readonly ladderGame: Game;
  readonly rulesets: readonly HostedRuleset[];
  /** Sorted by id. Older versions count, since a tournament may still play one. */
  readonly items: readonly HostedItem[];
  private readonly itemIds: ReadonlySet<string>;

  /** Throws if the games cannot be hosted together, and lists why. */
  constructor(private readonly all: readonly Game[]) {
    const problems = problemsInDefinitions(all);
    if (problems.length > 0) throw new Error(`These games cannot be hosted:\n- ${problems.join("\n- ")}`);
    const newestFirst = [...all].sort((x, y) => gameVersionOf(y) - gameVersionOf(x));
    const ids = [...new Set(all.map(({ id }) => id))];
    this.current = ids.map((id) => newestFirst.find((game) => game.id === id) as Game);
    this.defaultGame = this.current[0] as Game;
    this.ladderGame = this.current.find(({ gear }) => gear) ?? this.defaultGame;
    this.rulesets = this.current.flatMap((game) => game.rulesets.map((builtIn) => ({ ...builtIn, game })));
    this.items = itemsOfGames(all);
    this.itemIds = new Set(this.items.map(({ id }) => id));
  }

  newest(id: string): Game | undefined {
    return this.current.find((game) => game.id === id);
  }

  exact(id: string, version = 1): Game | undefined {
    return this.all.find((game) => game.id === id && gameVersionOf(game) === version);
  }

  hasItem(id: string): boolean {
    return this.itemIds.has(id);
  }

  ruleset(id: string): HostedRuleset | undefined {
    return this.rulesets.find(({ rules }) => rules.id === id);
  }
}

/** Adapts a ruleset that may have been made for another version of the game. Null if this version cannot play it. */
export function rulesetIn(game: Game, ruleset: Ruleset): Ruleset | null {
  const builtIn = game.rulesets.find(({ rules }) => rules.id === ruleset.id);
  return builtIn?.rules ?? game.rulesetSchema.safeParse(ruleset).data ?? null;
}

// Ladders as data: the built-in ones, those that the operator has stored, and what each means at a given time.
import { type GameCatalog, rulesetIn } from "../game/catalog.ts";
import { type Game, type Ruleset, recommendedRulesetOf } from "../game/contract.ts";
import { titleCase } from "../game/display-names.ts";
import { DEFAULT_OPTIONS, type Options } from "../referee/options.ts";
import { bracketsOfLadder, type GearMode, LADDER_ID, originalLaddersOf } from "./brackets.ts";
import { type Season, seasonAfter, seasonAt } from "./seasons.ts";

/** What the operator can change. */
export interface LadderSettings {
  name: string;
  options: Options;
  carryOver: number;
  /** With a length, each season is followed by another. */
  seasonDays: number | null;
  /** A win is worth nothing unless the opponent has moved in this many rated matches. */
  minOpponentMatches: number;
  closed: boolean;
}

/** A ladder as it is stored. A built-in one is stored only once it has been changed. */
export interface LadderRecord extends LadderSettings {
  id: string;
  game: string;
  gear: GearMode;
  seasons: Season[];
  /** Of the request that made it. Missing for a built-in ladder. */
  requestHash?: string;
}

/** A ladder at one moment, on one server. */
export interface Ladder extends Omit<LadderRecord, "game"> {
  game: Game;
  brackets: string[];
  season: Season;
  nextSeason: Season | undefined;
  /** The ruleset of a season that names none. */
  defaultRuleset: string;
  /** Null if the game's newest version cannot play the season's ruleset with two seats. */
  rules: Ruleset | null;
}

export const LADDER_DEFAULTS: Omit<LadderSettings, "name"> = {
  options: { ...DEFAULT_OPTIONS, reserveSeconds: 60 },
  carryOver: 0.5,
  seasonDays: null,
  minOpponentMatches: 0,
  closed: false,
};

/** In a game played in real time, living near the server must not earn rating. */
export function ladderDefaultsFor({ live }: Game): Omit<LadderSettings, "name"> {
  return { ...LADDER_DEFAULTS, options: { ...LADDER_DEFAULTS.options, ...(live && { evenDelay: true }) } };
}

function builtIn(id: string, game: Game, gear: GearMode): LadderRecord {
  const seasons = [{ number: 1, startsAt: null, ruleset: null }];
  return { ...ladderDefaultsFor(game), id, name: titleCase(id), game: game.id, gear, seasons };
}

/** Whether the id is `normalized` or `geared`, on a server that has that ladder. Those two follow LADDER_RULESET. */
export function isOriginalLadder({ ladderGame }: GameCatalog, id: string): boolean {
  return (originalLaddersOf(ladderGame) as string[]).includes(id);
}

/** A ladder's id and its brackets' ids, which are all used in the same URLs. */
export function idsOf({ id, brackets }: Pick<Ladder, "id" | "brackets">): string[] {
  return [id, ...brackets];
}

function gearedRulesetOf({ gear, rulesets }: Game): Ruleset | undefined {
  return gear && rulesets.find(({ recommendedWithGear }) => recommendedWithGear)?.rules;
}

function resolve(games: GameCatalog, originalRuleset: string, record: LadderRecord, now: number): Ladder[] {
  const isOriginal = isOriginalLadder(games, record.id);
  const game = isOriginal ? games.ladderGame : games.newest(record.game);
  if (!game) return [];
  const fairest = (record.gear === "geared" && gearedRulesetOf(game)) || recommendedRulesetOf(game);
  const defaultRuleset = isOriginal ? originalRuleset : fairest.id;
  const season = seasonAt(record.seasons, now);
  const rules = rulesetIn(game, season.customRules ?? { id: season.ruleset ?? defaultRuleset });
  return [
    {
      ...record,
      game,
      brackets: bracketsOfLadder(game, record),
      season,
      nextSeason: seasonAfter(record.seasons, season),
      defaultRuleset,
      rules: rules && game.teams?.(rules) ? null : rules,
    },
  ];
}

/**
 * Every ladder of a server: `normalized` and `geared`, one for each game, one more for each game with a ruleset for
 * gear, and the stored ones. A ladder whose game is no longer hosted is left out. So is a game's own ladder if a stored
 * ladder has taken its id.
 */
export function laddersAt(games: GameCatalog, originalRuleset: string, stored: LadderRecord[], now: number): Ladder[] {
  const originals = originalLaddersOf(games.ladderGame).map((id) => builtIn(id, games.ladderGame, id));
  const ofGames = [
    ...games.current.map((game) => builtIn(game.id, game, "normalized")),
    ...games.current.filter(gearedRulesetOf).map((game) => builtIn(`${game.id}-geared`, game, "geared")),
  ].filter(({ id }) => LADDER_ID.test(id));
  const storedById = new Map(stored.map((record) => [record.id, record]));
  const taken = new Set<string>();
  return [...[...originals, ...ofGames].map((record) => storedById.get(record.id) ?? record), ...stored]
    .flatMap((record) => resolve(games, originalRuleset, record, now))
    .filter((ladder) => {
      const ids = idsOf(ladder);
      if (ids.some((id) => taken.has(id))) return false;
      for (const id of ids) taken.add(id);
      return true;
    });
}

export function ladderWithBracket(ladders: Ladder[], bracket: string): Ladder | undefined {
  return ladders.find(({ brackets }) => brackets.includes(bracket));
}

export function isOpen(ladder: Ladder | undefined): ladder is Ladder & { rules: Ruleset } {
  return ladder !== undefined && !ladder.closed && ladder.rules !== null;
}

import { LEVELS } from "./bot-levels.ts";
import { type Game, GUIDE_FIELDS, gameVersionOf, type Ruleset } from "./contract.ts";
import { ITEM_ID, MAX_ITEM_ID_CHARACTERS, MAX_ITEMS_PER_GAME } from "./items.ts";
import { ALL_SEATS } from "./seats.ts";

const METHODS = ["normalize", "start", "next", "legal", "objection", "play", "view"] as const;
const LIVE_METHODS = ["nextEventTick", "advance"] as const;
const SCHEMAS = ["rulesetSchema", "loadoutSchema", "viewSchema"] as const;
/** The server sends webhook events of these types itself. */
const SERVER_EVENT =
  /^(match\.(created|started|finished|aborted|voided)|step\.opened|seat\.left|pairing\.(ready|finished)|rating\.changed|player\.deleted|season\.ended|(tournament|webhook)\..*)$/;
/** A bracket's id is part of each ticket's id, and of a URL. */
const BRACKET_ID = /^[a-z0-9][a-z0-9-]{0,30}$/;

function duplicatesIn(values: readonly string[]): string[] {
  const seen = new Set<string>();
  return [...new Set(values.filter((value) => seen.has(value) || !seen.add(value)))];
}

function isId(id: unknown): boolean {
  return typeof id === "string" && id.length >= 1 && id.length <= 100;
}

function isPositiveInteger(value: number): boolean {
  return Number.isInteger(value) && value >= 1;
}

function missingMembers(game: Game): string[] {
  return [
    ...METHODS.filter((name) => typeof game[name] !== "function"),
    ...SCHEMAS.filter((name) => typeof game[name]?.safeParse !== "function"),
    ...(["names", "events"] as const).filter((name) => !game[name]),
    ...(Array.isArray(game.rulesets) && game.rulesets.length > 0 ? [] : ["rulesets"]),
    ...(Array.isArray(game.bots?.levels) && game.bots.habits ? [] : ["bots.levels or bots.habits"]),
    ...(game.bots?.levels?.length > 0 && typeof game.bots.choose !== "function" ? ["bots.choose"] : []),
    ...LIVE_METHODS.filter((name) => game.live && typeof game.live[name] !== "function").map((name) => `live.${name}`),
    ...(game.teams && typeof game.leave !== "function" ? ["leave, which a game with teams needs"] : []),
    ...(game.gear && !(typeof game.gear.score === "function" && Array.isArray(game.gear.brackets))
      ? ["gear.score or gear.brackets"]
      : []),
    ...(game.items && !(typeof game.items.usedBy === "function" && Array.isArray(game.items.ids))
      ? ["items.ids or items.usedBy"]
      : []),
    ...Object.entries(game.events ?? {})
      .filter(([, event]) => typeof event?.between !== "function" || !event.schema)
      .map(([type]) => `schema or between for its event "${type}"`),
  ];
}

function problemsInItems(ids: readonly string[]): string[] {
  if (ids.length > MAX_ITEMS_PER_GAME) return [`has ${ids.length} items, and may have ${MAX_ITEMS_PER_GAME}`];
  return [
    ...ids
      .filter((id) => typeof id !== "string" || !ITEM_ID.test(id))
      .map((id) => `needs 1 to ${MAX_ITEM_ID_CHARACTERS} letters, digits or _ . / : - as the id of its item "${id}"`),
    ...duplicatesIn(ids).map((id) => `lists the item "${id}" twice`),
  ];
}

function problemsInTeams(game: Game, rules: Ruleset): string[] {
  const teams = game.teams?.(rules);
  if (!teams) return [];
  const seats =
    Array.isArray(teams) && teams.every((team) => Array.isArray(team) && team.length > 0) ? teams.flat() : [];
  const isWhole = seats.length > 2 && seats.toSorted().join() === ALL_SEATS.slice(0, seats.length).join();
  if (isWhole && teams.length > 1) return [];
  return [`needs two or more teams in its ruleset ${rules.id}, which share out the seats a, b, c and perhaps d`];
}

/** Lists the problems in a game that can be found without playing it. */
export function problemsInDefinition(game: Game): string[] {
  if (!isId(game?.id)) return ["A game needs an id of 1 to 100 characters."];
  const missing = missingMembers(game);
  if (missing.length > 0) return [`${game.id} has no ${missing.join(", ")}.`];
  if (!game.rulesets.every((builtIn) => isId(builtIn?.rules?.id))) {
    return [`${game.id} needs each ruleset as { description, rules }, where rules.id has 1 to 100 characters.`];
  }
  const rulesets = game.rulesets.map(({ rules }) => rules);
  const brackets = game.gear?.brackets.map(({ id }) => id) ?? [];
  return [
    ...(isPositiveInteger(gameVersionOf(game)) ? [] : ["needs a version that is a whole number from 1"]),
    ...(!game.live || isPositiveInteger(game.live.tickMs) ? [] : ["needs a live.tickMs that is a whole number from 1"]),
    ...duplicatesIn(rulesets.map(({ id }) => id)).map((id) => `has two rulesets called ${id}`),
    ...rulesets.flatMap((rules) =>
      GUIDE_FIELDS.filter((field) => field in rules).map(
        (field) => `has the field "${field}" in its ruleset ${rules.id}, but the API uses that name. Rename it`,
      ),
    ),
    ...rulesets.flatMap((rules) => problemsInTeams(game, rules)),
    ...game.bots.levels
      .filter((level) => !LEVELS.includes(level))
      .map((level) => `has the bot level "${level}". Choose from ${LEVELS.join(", ")}`),
    ...Object.keys(game.events)
      .filter((type) => SERVER_EVENT.test(type))
      .map((type) => `has the event "${type}", which is the server's own. Rename it`),
    ...(game.gear && brackets.length === 0 ? ["has gear but no brackets"] : []),
    ...brackets
      .filter((id) => !BRACKET_ID.test(id))
      .map((id) => `needs a short, lower-case id for its bracket "${id}"`),
    ...duplicatesIn(["normalized", ...brackets]).map((id) => `has the bracket "${id}", whose id is already taken`),
    ...problemsInItems(game.items?.ids ?? []),
  ].map((problem) => `${game.id} ${problem}.`);
}

/** Lists the problems that stop these games from being hosted together. */
export function problemsInDefinitions(games: readonly Game[]): string[] {
  if (!Array.isArray(games) || games.length === 0) return ["The list of games is empty."];
  const own = games.flatMap(problemsInDefinition);
  if (own.length > 0) return own;
  const gameOfRuleset = new Map<string, string>();
  const clashes = games.flatMap((game: Game) =>
    game.rulesets.flatMap(({ rules: { id } }) => {
      const first = gameOfRuleset.get(id) ?? game.id;
      gameOfRuleset.set(id, first);
      return first === game.id ? [] : [`${first} and ${game.id} both have a ruleset called ${id}. Rename one.`];
    }),
  );
  const versions = games.map((game) => `Version ${gameVersionOf(game)} of ${game.id}`);
  return [...duplicatesIn(versions).map((each) => `${each} is listed twice.`), ...clashes];
}

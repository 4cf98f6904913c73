import { invalidField, invalidFields } from "../../api/problems.ts";
import type { Roster } from "../../api/rosters.ts";
import type { TournamentView } from "../../api/tournaments.ts";
import { tournamentActor } from "../../durable/base/stubs.ts";
import { resolveLoadout } from "../../durable/match/loadouts.ts";
import { requiredItems } from "../../durable/player/ownership.ts";
import type { EntryResult } from "../../durable/tournament/actor.ts";
import type { EntryRequest } from "../../durable/tournament/entry-details.ts";
import type { TournamentConfig } from "../../durable/tournament/storage.ts";
import type { Env } from "../../platform/env.ts";
import { hashOf, randomHex } from "../../platform/secrets.ts";
import type { Game } from "../../rules/game/contract.ts";
import { UNRATED } from "../../rules/ladder/rating.ts";
import { cardOf, findAccounts, findDeleted } from "../../store/players.ts";
import { createRosterPlayers } from "../../store/sign-in-links.ts";
import { type Ctx, RefusalError, unwrap } from "../http/context.ts";
import { seedingRatings } from "../ladders/seeding.ts";
import { unusedLinkUrls } from "./sign-in-links.ts";
import { quoted } from "./spreadsheets/refusals.ts";
import type { RosterFile, RosterRow } from "./spreadsheets/roster.ts";

/** The version of the game that the tournament's next matches would use. */
export function gameOf({ games }: Env, { terms }: TournamentConfig): Game {
  const game = games.exact(terms.game, terms.gameVersion) ?? games.newest(terms.game);
  if (game) return game;
  throw new RefusalError({
    code: "wrong_status",
    detail: `The server no longer hosts this tournament's game, ${terms.game}.`,
  });
}

/** The items that an entrant must own to be entered with this loadout. `enterPlayers` refuses one that is not valid. */
export function itemsForEntry(env: Env, config: TournamentConfig, offered: unknown): string[] {
  const { gear, loadouts } = config.conditions;
  if (offered === undefined || loadouts === "fixed") return [];
  const game = gameOf(env, config);
  const loadout = resolveLoadout(game, offered, { normalized: gear === "normalized" });
  return loadout.ok ? requiredItems(env, game, loadout.value) : [];
}

/** Checks loadouts, looks up ratings, and enters everyone or nobody. */
export async function enterPlayers(
  env: Env,
  config: TournamentConfig,
  asked: Omit<EntryRequest, "rating">[],
  dryRun?: true,
): Promise<EntryResult[]> {
  const { id, conditions } = config;
  const game = gameOf(env, config);
  const normalized = conditions.gear === "normalized";
  if (conditions.loadouts === "fixed" && asked.some(({ bySelf, loadout }) => bySelf && loadout !== undefined))
    throw new RefusalError(invalidField("loadout", "This tournament's organizer chooses the loadouts. Enter with {}"));
  const ids = asked.map(({ playerId }) => playerId);
  const ratings = conditions.seeding === "rating" ? await seedingRatings(env, game, ids, normalized) : null;
  const requests = asked.map((each) => {
    const loadout = each.loadout === undefined ? undefined : unwrap(resolveLoadout(game, each.loadout, { normalized }));
    const rating = ratings?.get(each.playerId) ?? UNRATED.rating;
    return { ...each, rating, loadout };
  });
  return unwrap(await tournamentActor(env, id).enter(requests, game.normalize(game.exampleLoadout), dryRun));
}

/** The same name and ref always produce the same player id, so a roster can be corrected and uploaded again. */
function playerIdFor({ salt }: TournamentConfig, { playerId, name, ref }: RosterRow): string {
  return playerId ?? hashOf(JSON.stringify([salt, name, ref])).slice(0, 32);
}

/**
 * Finds rows whose ref or seed belongs to another entrant. Without this check, correcting a name would enter the same
 * person twice, since a new name is a new player.
 */
function conflictsWithEntrants({ status, entrants }: TournamentView, entries: (RosterRow & { id: string })[]) {
  if (status !== "registering") return [];
  const rows = new Map(entries.map((entry) => [entry.id, entry]));
  return (["ref", "seed"] as const).flatMap((field) => {
    const keeping = entrants.filter(({ player }) => (rows.get(player.id)?.[field] ?? null) === null);
    const holders = new Map(keeping.map((entrant) => [entrant[field], entrant.player]));
    return entries.flatMap(({ row, [field]: value }) => {
      const holder = value !== null && holders.get(value);
      if (!holder) return [];
      const whose = `${quoted(holder.name)} (player ${holder.id})`;
      const message = `The ${field} ${quoted(String(value))} belongs to ${whose}. Withdraw them, or change the row`;
      return [{ path: `row ${row}`, message }];
    });
  });
}

export async function enterRoster(
  c: Ctx,
  config: TournamentConfig,
  { rows, columns, warnings }: RosterFile,
  { dryRun }: { dryRun: boolean },
): Promise<Roster> {
  const { env } = c;
  const { archetypes } = gameOf(env, config);
  const listed = rows.map((row) => ({ ...row, id: playerIdFor(config, row) }));
  const listedIds = listed.map(({ id }) => id);
  const [known, deletedIds, current] = await Promise.all([
    findAccounts(env.DB, listedIds),
    findDeleted(env.DB, listedIds),
    tournamentActor(env, config.id).read(config.keyId),
  ]);
  const deleted = listed.filter(({ id, mayBeDeleted }) => mayBeDeleted && !known.has(id));
  const entries = listed.filter((entry) => !deleted.includes(entry));
  const ids = entries.map(({ id }) => id);
  const errors = entries.flatMap(({ row, id, playerId }, i) => {
    const rowError = (message: string) => [{ path: `row ${row}`, message }];
    if (ids.indexOf(id) < i)
      return rowError(`Names the same player as row ${entries[ids.indexOf(id)]?.row}. Remove one`);
    if (known.get(id)?.bannedBy) return rowError(`Player ${id} is banned. Remove the row`);
    if (known.has(id)) return [];
    if (playerId) return rowError(`There is no player ${id}. Check the id, or give a name instead`);
    return deletedIds.includes(id) ? rowError("The player whom this row created has been deleted. Remove the row") : [];
  });
  errors.push(...conflictsWithEntrants(JSON.parse(unwrap(current).json) as TournamentView, entries));
  if (errors.length > 0) throw new RefusalError(invalidFields(errors));
  const asked = entries.map(({ id, seed, ref, archetype }) => ({
    playerId: id,
    seed: seed ?? undefined,
    ref: ref ?? undefined,
    loadout: archetype ? archetypes?.[archetype] : undefined,
  }));
  const preview = await enterPlayers(env, config, asked, true);
  const newPlayers = entries.flatMap(({ id, name }) =>
    name && !known.has(id) ? [{ id, name, nonce: randomHex(16) }] : [],
  );
  if (!dryRun) await createRosterPlayers(env.DB, config.keyId, config.id, newPlayers);
  const [results, links] = dryRun
    ? [preview, null]
    : await Promise.all([enterPlayers(env, config, asked), unusedLinkUrls(c, config.id, ids)]);
  const items = entries.map(({ row, id, name }, i) => {
    const { entrant, ref } = results[i] as EntryResult;
    const player = cardOf(known.get(id) ?? { id, name: name ?? "", cosmetics: {} });
    return {
      row,
      player,
      seed: entrant.seed,
      status: entrant.status,
      ref: ref ?? undefined,
      link: links?.get(id) ?? null,
    };
  });
  const skipped = deleted.map(({ row, id }) => ({
    path: `row ${row}`,
    message: `Player ${id} was skipped, since their account has been deleted.`,
  }));
  return { items, columns, warnings: [...warnings, ...skipped] };
}

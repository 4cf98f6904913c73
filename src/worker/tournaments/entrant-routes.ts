import { type Card, signInSchema } from "../../api/players.ts";
import { invalidField } from "../../api/problems.ts";
import { rosterQuery, rosterSchema } from "../../api/rosters.ts";
import {
  checkInBody,
  type EntrantView,
  entrantBody,
  entrantSchema,
  linkBody,
  linkSchema,
  ownEntrySchema,
  tournamentSchema,
} from "../../api/tournaments.ts";
import type { EntryResult } from "../../durable/tournament/actor.ts";
import type { Env } from "../../platform/env.ts";
import { iso } from "../../rules/game/schemas.ts";
import { cardOf } from "../../store/players.ts";
import { keyOwner } from "../../store/webhooks.ts";
import { type Caller, orNotFound, RefusalError, unwrap } from "../http/context.ts";
import { idempotencyOf } from "../http/idempotency.ts";
import { type Route, route } from "../http/route.ts";
import { accountOf, playerAt } from "../players/accounts.ts";
import { command, configFor, readTournament, tournamentAt } from "./commands.ts";
import { enterPlayers, enterRoster, gameOf, itemsForEntry } from "./entries.ts";
import { redeem, replaceLink, urlOf } from "./sign-in-links.ts";
import { readRoster } from "./spreadsheets/roster.ts";
import { fileIn } from "./spreadsheets/upload.ts";

const organizer = { who: ["key"], scope: "tournaments" } as const;
const forbidden = (detail: string) => new RefusalError({ code: "forbidden", detail });

/** The account of the calling player, or of the player whom an organizer names. Refuses a banned one, or one who lacks an item of `owns`. */
async function entrantAccount(env: Env, caller: Caller, named = "", owns?: string[]): Promise<{ account: Card }> {
  if (caller.kind === "player") return accountOf(env, caller, { unbanned: true, owns });
  return unwrap(await playerAt(env, named).account({ unbanned: true, owns }));
}

function entrantReply(account: Card, { entrant, ref }: EntryResult, caller: Caller): EntrantView {
  return { player: cardOf(account), ...entrant, ...(caller.kind === "key" && ref && { ref }) };
}

const enter = route(
  {
    name: "enterTournament",
    method: "post",
    path: "/v1/tournaments/{id}/entrants",
    summary: "Enter a player in a tournament",
    description:
      "Entering again before the start updates the fields that you send, and returns 200. A loadout that the player chose takes priority over the organizer's. While the tournament is under way, an organizer's entry of a withdrawn or absent player reinstates them.",
    who: ["key", "player"],
    scope: "tournaments",
    body: entrantBody,
    status: [201, 200],
    reply: entrantSchema,
    refusals: ["banned", "wrong_status", "tournament_full", "not_owned"],
    dailyQuota: "tournamentEntries",
  },
  async ({ c, env, caller, params, body: { player, loadout, seed, ref } }) => {
    const config = await configFor(env, caller, params.id);
    if (caller.kind === "key" && player === undefined)
      throw new RefusalError(invalidField("player", "A key must name the player to enter"));
    if (
      caller.kind === "player" &&
      ((player ?? caller.playerId) !== caller.playerId || seed !== undefined || ref !== undefined)
    ) {
      throw forbidden("Only the organizer may enter another player, or give a seed or ref.");
    }
    const { account } = await entrantAccount(env, caller, player, itemsForEntry(env, config, loadout));
    const asked = [{ playerId: account.id, bySelf: caller.kind === "player", loadout, seed, ref }];
    const [entry] = (await enterPlayers(env, config, asked)) as [EntryResult];
    const { status } = entry.entrant;
    if (!entry.isNew) c.status(200);
    if (status === "in" || status === "waiting") return entrantReply(account, entry, caller);

    const isOver = (await readTournament(env, caller, params.id)).status === "finished";
    if (caller.kind === "player" || status === "disqualified" || isOver) {
      const detail = `Player ${account.id} is ${status}, and entering does not bring them back. The organizer can reinstate them.`;
      throw new RefusalError({ code: "wrong_status", detail });
    }
    await command(c, caller, params.id, { type: "reinstate", playerId: account.id });
    return entrantReply(account, { ...entry, entrant: { ...entry.entrant, status: "in" } }, caller);
  },
);

const checkIn = route(
  {
    name: "checkIn",
    method: "post",
    path: "/v1/tournaments/{id}/check-in",
    summary: "Check in for a tournament, or check an entrant in",
    description: "Those on the waiting list check in too, and take the places of those who do not.",
    who: ["key", "player"],
    scope: "tournaments",
    body: checkInBody,
    reply: entrantSchema,
    refusals: ["banned", "wrong_status"],
  },
  async ({ env, caller, params, body: { player, checkedIn } }) => {
    await configFor(env, caller, params.id);
    if (caller.kind === "key" && player === undefined)
      throw new RefusalError(invalidField("player", "A key must name the player to check in"));
    if (caller.kind === "player" && (player ?? caller.playerId) !== caller.playerId)
      throw forbidden("Only the organizer may check in another player.");
    const { account } = await entrantAccount(env, caller, player);
    return entrantReply(account, unwrap(await tournamentAt(env, params.id).checkIn(account.id, checkedIn)), caller);
  },
);

const ownEntry = route(
  {
    name: "getOwnEntry",
    method: "get",
    path: "/v1/tournaments/{id}/entrants/me",
    summary: "Get your own entry, with its loadout",
    who: ["player"],
    reply: ownEntrySchema,
  },
  async ({ env, caller, params }) => {
    const { account } = await accountOf(env, caller);
    return { player: cardOf(account), ...unwrap(await tournamentAt(env, params.id).ownEntry(account.id)) };
  },
);

const roster = route(
  {
    ...organizer,
    name: "uploadRoster",
    method: "post",
    path: "/v1/tournaments/{id}/roster",
    summary: "Enter everyone in a spreadsheet",
    description:
      "The body is a CSV or .xlsx file, or a form with one such file. It has a `name` or `player` column. Optional columns are `seed`, `ref` and, if the game has archetypes, `archetype`. If any row is invalid, nobody is entered. A dry run returns 200.",
    csv: "in",
    query: rosterQuery,
    status: [201, 200],
    reply: rosterSchema,
    refusals: ["invalid_request", "wrong_status", "tournament_full"],
  },
  async ({ c, env, caller, params, query, body }) => {
    const config = await configFor(env, caller, params.id);
    const archetypes = Object.keys(gameOf(env, config).archetypes ?? {});
    const file = unwrap(await fileIn(body as Uint8Array, c.req.header("content-type")));
    const { name, sheet, charset = file.charset } = query;
    const roster = unwrap(await readRoster(file.bytes, archetypes, { name, sheet, charset }));
    const dryRun = query.dryRun === "true";
    if (dryRun) c.status(200);
    return enterRoster(c, config, roster, { dryRun });
  },
);

const withdraw = route(
  {
    name: "withdraw",
    method: "delete",
    path: "/v1/tournaments/{id}/entrants/{playerId}",
    summary: "Withdraw a player",
    description:
      "A player can withdraw themselves by using `me` as the player id. After the start, they lose their current pairing and are not paired again.",
    who: ["key", "player"],
    scope: "tournaments",
    reply: tournamentSchema,
    refusals: ["wrong_status"],
  },
  async ({ c, env, caller, params }) => {
    const playerId = caller.kind === "player" ? (await accountOf(env, caller)).account.id : params.playerId;
    if (params.playerId !== playerId && params.playerId !== "me")
      throw forbidden("Only the organizer may withdraw another player.");
    return command(c, caller, params.id, { type: "remove", playerId, status: "withdrawn" });
  },
);

const disqualify = route(
  {
    ...organizer,
    name: "disqualify",
    method: "post",
    path: "/v1/tournaments/{id}/entrants/{playerId}/disqualify",
    summary: "Disqualify a player, even during a match or after the end",
    reply: tournamentSchema,
    refusals: ["wrong_status"],
  },
  ({ c, caller, params }) =>
    command(c, caller, params.id, { type: "remove", playerId: params.playerId, status: "disqualified" }),
);

const reinstate = route(
  {
    ...organizer,
    name: "reinstate",
    method: "post",
    path: "/v1/tournaments/{id}/entrants/{playerId}/reinstate",
    summary: "Bring back a player who withdrew, was disqualified or was absent",
    description:
      "The pairings that they lost by being out are played after all. In a Swiss, only that of the latest round is.",
    reply: tournamentSchema,
    refusals: ["banned", "wrong_status"],
  },
  async ({ c, env, caller, params }) => {
    await configFor(env, caller, params.id);
    const { account } = await entrantAccount(env, caller, params.playerId);
    return command(c, caller, params.id, { type: "reinstate", playerId: account.id });
  },
);

const reissue = route(
  {
    ...organizer,
    name: "reissueSignInLink",
    method: "post",
    path: "/v1/tournaments/{id}/entrants/{playerId}/link",
    summary: "Replace the sign-in link of a player whom the roster created",
    description: "The old link stops working, and the player is signed out everywhere.",
    status: [201],
    reply: linkSchema,
    refusals: ["invalid_request"],
    idempotent: true,
  },
  async ({ c, env, caller, params }) => {
    const { id, keyId } = await configFor(env, caller, params.id);
    const nonce = idempotencyOf(c, keyOwner(keyId), null).hex("link").slice(0, 32);
    const link = orNotFound(
      await replaceLink(env, id, params.playerId, nonce),
      "player made by this tournament's roster",
    );
    return { link: urlOf(c, link), expiresAt: iso(link.expiresAt) };
  },
);

const useLink = route(
  {
    name: "useSignInLink",
    method: "post",
    path: "/v1/sign-in-links",
    summary: "Exchange a one-time link for a sign-in",
    description: "Send a random UUID as the Idempotency-Key, so that you can retry if the reply is lost.",
    body: linkBody,
    status: [201],
    reply: signInSchema,
    refusals: ["banned"],
    idempotent: true,
  },
  ({ c, body }) => redeem(c, body.code),
);

export const entrantRoutes: Route[] = [
  enter,
  checkIn,
  ownEntry,
  roster,
  withdraw,
  disqualify,
  reinstate,
  reissue,
  useLink,
];

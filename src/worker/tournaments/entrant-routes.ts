import { signInSchema } from "../../api/players.ts";
import { invalidField } from "../../api/problems.ts";
import { rosterQuery, rosterSchema } from "../../api/rosters.ts";
import { entrantBody, entrantSchema, linkBody, linkSchema, tournamentSchema } from "../../api/tournaments.ts";
import type { EntryResult } from "../../durable/tournament/actor.ts";
import { iso } from "../../rules/game/schemas.ts";
import { cardOf } from "../../store/players.ts";
import { keyOwner } from "../../store/webhooks.ts";
import { orNotFound, RefusalError, unwrap } from "../http/context.ts";
import { idempotencyOf } from "../http/idempotency.ts";
import { type Route, route } from "../http/route.ts";
import { accountOf, playerAt } from "../players/accounts.ts";
import { command, configFor } from "./commands.ts";
import { enterPlayers, enterRoster, gameOf, itemsForEntry } from "./entries.ts";
import { redeem, replaceLink, urlOf } from "./sign-in-links.ts";
import { readRoster } from "./spreadsheets/roster.ts";
import { fileIn } from "./spreadsheets/upload.ts";

const organizer = { who: ["key"], scope: "tournaments" } as const;
const forbidden = (detail: string) => new RefusalError({ code: "forbidden", detail });

const enter = route(
  {
    name: "enterTournament",
    method: "post",
    path: "/v1/tournaments/{id}/entrants",
    summary: "Enter a player in a tournament",
    description:
      "Entering again before the start updates the fields that you send, and returns 200. A loadout that the player chose takes priority over the organizer's.",
    who: ["key", "player"],
    scope: "tournaments",
    body: entrantBody,
    status: [201, 200],
    reply: entrantSchema,
    refusals: ["banned", "wrong_status", "tournament_full", "not_owned"],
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
    const check = { unbanned: true, owns: itemsForEntry(env, config, loadout) };
    const { account } =
      caller.kind === "player"
        ? await accountOf(env, caller, check)
        : unwrap(await playerAt(env, player ?? "").account(check));
    const asked = [{ playerId: account.id, bySelf: caller.kind === "player", loadout, seed, ref }];
    const [{ entrant, isNew, ref: label }] = (await enterPlayers(env, config, asked)) as [EntryResult];
    if (!isNew) c.status(200);
    return {
      player: cardOf(account),
      seed: entrant.seed,
      status: entrant.status,
      ...(caller.kind === "key" && label && { ref: label }),
    };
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
    summary: "Disqualify a player, even during a match",
    reply: tournamentSchema,
    refusals: ["wrong_status"],
  },
  ({ c, caller, params }) =>
    command(c, caller, params.id, { type: "remove", playerId: params.playerId, status: "disqualified" }),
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

export const entrantRoutes: Route[] = [enter, roster, withdraw, disqualify, reissue, useLink];

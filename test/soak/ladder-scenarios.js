// What players do on the ladders, and what the operator does to them meanwhile.
import { setTimeout as sleep } from "node:timers/promises";
import { loadoutFor } from "./games.js";
import { ignoring } from "./play.js";
import { takeSeat } from "./seats.js";

/** By ladder. The operator makes `cup`. */
const GAMES = {
  normalized: "joust",
  geared: "joust",
  joust: "joust",
  arena: "arena",
  tactics: "tactics",
  cup: "tactics",
};
/** `normalized` has half of the play and only one season, so that its ratings have long histories. */
const PLAYED = ["arena", "geared", "tactics", "joust", "cup"].flatMap((id) => [id, "normalized"]);
const SEASONAL = ["joust", "cup", "joust", "geared"];
/** The default step can pass in 3 real seconds, so no-shows would soon keep most players out. `geared` keeps it. */
const STEP_SECONDS = 180;
/** About 90 s, so that most results are left standing. */
const RECENT_DAYS = 0.001;

export async function setUpLadders(workload) {
  const body = { id: "cup", ruleset: workload.shortTerms.tactics.ruleset, carryOver: 0.75, stepSeconds: STEP_SECONDS };
  await workload.operate("cup", "POST", "/v1/ladders", { body });
  for (const id of ["normalized", "joust", "arena", "tactics"])
    await workload.operate(id, "PATCH", `/v1/ladders/${id}`, { body: { stepSeconds: STEP_SECONDS } });
}

const pairFor = ({ random, players }, name) => random.sample(name, players, 2);

/**
 * Two queue, and meet whoever the lobby gives them. One may be in several rated matches at once. `meanwhile` is given the
 * id of the first match as it starts. Returns the ids of the matches.
 */
async function queue(workload, name, id, players, meanwhile) {
  const { random } = workload;
  const request = { ladder: id, loadout: loadoutFor(random, name, GAMES[id]) };
  let aside;
  const played = await Promise.all(
    players.map((player) => {
      // A few give up at once, so that cancelling races with pairing.
      const timeoutMs = random.fraction(`${name}/${player.who}/cancels`) < 0.1 ? 20 : 4000;
      return takeSeat(workload, player, name, async (client) => {
        const search = () =>
          client.ladder
            .findMatch(request, { signal: AbortSignal.timeout(timeoutMs) })
            .catch(ignoring("quota_exceeded"));
        // A player has one ticket at a time.
        player.search = (player.search ?? Promise.resolve()).then(search, search);
        const match = await player.search;
        if (match) aside ??= meanwhile?.(match.id).catch((error) => workload.noteError(name, error));
        return match;
      });
    }),
  );
  await aside;
  return [...new Set(played.filter(Boolean))];
}

export function ladder(workload, name) {
  return queue(workload, name, workload.nextOf(PLAYED), pairFor(workload, name));
}

/** The season changes during a pair's match, just as two others queue. Then the first pair plays again. */
async function acrossSeasons(workload, name, bodyNow) {
  const [id, players] = [workload.nextOf(SEASONAL), pairFor(workload, name)];
  const change = () => workload.operate(name, "POST", `/v1/ladders/${id}/seasons`, { body: bodyNow(), creates: true });
  const race = () =>
    Promise.all([change(), queue(workload, `${name}/racing`, id, pairFor(workload, `${name}/racing`))]);
  const { length } = await queue(workload, `${name}/before`, id, players, race);
  if (length === 0) await change();
  await queue(workload, `${name}/after`, id, players);
}

export function season(workload, name) {
  return acrossSeasons(workload, name, () => ({}));
}

export function scheduledSeason(workload, name) {
  const aheadMs = workload.random.between(`${name}/ahead`, 0, 2000 * workload.shortSeconds);
  return acrossSeasons(workload, name, () => ({ startsAt: new Date(workload.serverTime + aheadMs).toISOString() }));
}

/** A match that is unfinished or aborted cannot be voided. */
const voidMatch = (workload, name, id) =>
  workload.operate(name, "POST", `/v1/matches/${id}/void`).catch(ignoring("wrong_status"));

/** Voids a match as it ends, which races with its result. Or waits until its players' next match ends. */
export async function voidOne(workload, name) {
  const players = pairFor(workload, name);
  const [first] = await queue(workload, name, "normalized", players);
  if (!first) return;
  const isLate = workload.random.fraction(`${name}/late`) < 0.5;
  if (isLate) await queue(workload, `${name}/next`, "normalized", players);
  await voidMatch(workload, name, first);
}

async function voidPlayer(workload, name, { id }) {
  const body = { days: RECENT_DAYS, keepLosses: workload.random.fraction(`${name}/keeps losses`) < 0.3 };
  for (let more = true; more; ) ({ more } = await workload.operate(name, "POST", `/v1/players/${id}/void`, { body }));
}

/** Voids a player's recent matches, on any ladder, while the result of their latest is on its way. */
export async function voidRecent(workload, name) {
  const players = pairFor(workload, name);
  await queue(workload, name, workload.nextOf(PLAYED), players);
  await voidPlayer(workload, name, players[0]);
}

/** It races with the match's moves, and with its result. */
export async function abortMatch(workload, name, id) {
  await sleep(workload.random.between(`${name}/abort ms`, 0, 100));
  await workload.operate(name, "POST", `/v1/matches/${id}/abort`).catch(ignoring("match_over"));
}

export function abort(workload, name) {
  return queue(workload, name, workload.nextOf(PLAYED), pairFor(workload, name), (id) =>
    abortMatch(workload, name, id),
  );
}

/** The ban races with a new player's first result on its way to D1. Some are then voided, and some bans lifted. */
export async function ban(workload, name) {
  const { random, operator } = workload;
  const player = await workload.signUp(name);
  await queue(workload, name, "normalized", [player, random.pick(name, workload.players)]);
  await workload.client(operator, name).ban(player.id);
  if (random.fraction(`${name}/voided`) < 0.5) await voidPlayer(workload, name, player);
  if (random.fraction(`${name}/lifted`) < 0.5) await workload.client(operator, name).liftBan(player.id);
}

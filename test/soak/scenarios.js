// What the clients do. Every choice is drawn by the scenario's name.
import { gameFor, loadoutFor } from "./games.js";
import { abort, abortMatch, ban, ladder, scheduledSeason, season, voidOne, voidRecent } from "./ladder-scenarios.js";
import { STUCK_MS } from "./play.js";
import { join, rethrow, takeSeat } from "./seats.js";

const FORMATS = ["single-elimination", "double-elimination", "swiss", "round-robin"];
const UNFINISHED_QUOTA = 20;
const PLAYERS_WITH_ITEMS = 4;
const ITEMS = ["common", "uncommon", "rare", "epic", "giga"].map((rarity) => `lance/${rarity}`);

/** One player makes a match under a built-in ruleset, and another joins it. */
async function challenge(workload, name) {
  const { random } = workload;
  const [a, b] = random.sample(name, workload.players, 2);
  const game = gameFor(random, name);
  const request = {
    game,
    loadout: loadoutFor(random, `${name}/a`, game),
    escrow: random.fraction(`${name}/escrow`) < 0.7,
    ...(random.fraction(`${name}/invites`) < 0.5 && { opponent: { player: b.id } }),
  };
  let joined;
  await takeSeat(workload, a, name, async (client) => {
    const match = await client.createMatch(request);
    joined = Promise.allSettled([join(workload, b, name, match.id, loadoutFor(random, `${name}/b`, game))]);
    return match;
  });
  rethrow(await joined);
}

/** A key makes a match for two players, under a short ruleset. */
async function arranged(workload, name, options = {}, leaveAt = []) {
  const { random } = workload;
  const players = random.sample(name, workload.players, 2);
  const game = gameFor(random, name);
  const { id } = await workload.client(workload.organizer, name).createMatch({
    ...workload.shortTerms[game],
    players: players.map((player) => player.id),
    escrow: random.fraction(`${name}/escrow`) < 0.7,
    ...options,
  });
  await Promise.all(
    players.map((player, i) => join(workload, player, name, id, loadoutFor(random, `${name}/${i}`, game), leaveAt[i])),
  );
}

/** Both walk away in the end, so that often nothing but an alarm or a timer can finish the match. */
function abandoned(workload, name) {
  const { random, shortSeconds } = workload;
  const leaveAt = ["a", "b"].map((seat) => random.between(`${name}/${seat} leaves`, 1, 3));
  return arranged(workload, name, { stepSeconds: shortSeconds, joinSeconds: shortSeconds }, leaveAt);
}

function practice(workload, name) {
  const { random } = workload;
  const game = gameFor(random, name);
  const request = { game, loadout: loadoutFor(random, name, game), opponent: { bot: "novice" } };
  return takeSeat(workload, random.pick(name, workload.players), name, (client) => client.createMatch(request));
}

/** Asks for more matches at once than the quota allows, and then calls them all off. */
export async function fillQuota(workload) {
  const clientFor = (name) => workload.client(workload.quotaPlayer, `quota/${name}`);
  const loadout = loadoutFor(workload.random, "quota", "joust");
  const create = (_, i) =>
    clientFor(i)
      .createMatch({ loadout })
      .catch((error) => (error.code === "quota_exceeded" ? [] : Promise.reject(error)));
  const { length } = (await Promise.all(Array.from({ length: UNFINISHED_QUOTA + 4 }, create))).flat();
  if (length > UNFINISHED_QUOTA) throw new Error(`A player was given ${length} unfinished matches.`);
  // A late copy of a refused request could still make a match, once there is room.
  await workload.network.drain();
  const { matches } = await clientFor("list").me();
  await Promise.all(matches.map(async ({ id }, i) => (await clientFor(`resign ${i}`).match(id)).resign()));
}

async function tournament(workload, name) {
  const { random, shortSeconds } = workload;
  const { tournaments } = workload.client(workload.organizer, name);
  const field = random.sample(name, workload.players, random.between(`${name}/size`, 3, 5));
  const absent = random.fraction(`${name}/absent`) < 0.25 ? field[0] : null;
  const game = gameFor(random, name);
  const { id } = await tournaments.create({
    name,
    ...workload.shortTerms[game],
    format: random.pick(`${name}/format`, FORMATS),
    bestOf: random.fraction(`${name}/best of`) < 0.15 ? 3 : 1,
    ...(absent && { joinSeconds: shortSeconds }),
  });
  await Promise.all(
    field.map(({ id: player, who }, i) =>
      tournaments.enter(id, { player, seed: i + 1, loadout: loadoutFor(random, `${name}/${who}`, game) }),
    ),
  );
  await tournaments.start(id);
  const [legs, aborted] = [new Map(), new Set()];
  // A long tournament can take minutes on a busy machine, so only the time between changes is limited.
  const stuck = new AbortController();
  const timer = setTimeout(() => stuck.abort(new Error("The tournament is stuck.")), 2 * STUCK_MS).unref();
  for await (const { pairings } of tournaments.watch(id, { signal: stuck.signal })) {
    timer.refresh();
    for (const { id: pairing, a, b, matchIds } of pairings) {
      for (const [leg, matchId] of matchIds.entries()) {
        if (legs.has(matchId)) continue;
        const present = field.filter((player) => player !== absent && [a, b].includes(player.id));
        const seats = present.map((player) => join(workload, player, `${name}/${pairing}/${leg}`, matchId));
        // Once only, since the match that replaces an aborted one takes its place in the list.
        const isAborted = !aborted.has(pairing) && random.fraction(`${name}/${pairing}/aborted`) < 0.1;
        if (isAborted) aborted.add(pairing);
        const aborting = isAborted && abortMatch(workload, `${name}/${pairing}`, matchId);
        legs.set(matchId, Promise.allSettled([...seats, aborting]));
      }
    }
  }
  rethrow((await Promise.all(legs.values())).flat());
}

/** A change that reaches D1 by the player's own outbox, and races with their results. */
async function rename(workload, name) {
  await workload.client(workload.random.pick(name, workload.players), name).changeProfile({ name });
}

/** A new player deletes their account in the middle of a match, which resigns it. */
async function deletion(workload, name) {
  const { random } = workload;
  const client = workload.client(await workload.signUp(name), name);
  const game = gameFor(random, name);
  const loadout = loadoutFor(random, name, game);
  const { id } = await client.createMatch({ game, loadout });
  await workload.client(random.pick(name, workload.players), name).joinMatch(id, loadout);
  await client.deleteAccount();
}

/** Several changes to one of a few inventories at once. The first is then sent again, as by a shop that has restarted. */
async function grants(workload, name) {
  const { random } = workload;
  const { id } = random.pick(name, workload.players.slice(0, PLAYERS_WITH_ITEMS));
  const send = (receipt) => {
    const [first, second, third] = random.sample(receipt, ITEMS, 3);
    const body = { grant: [first, second], revoke: [third], reason: receipt };
    return workload.client(workload.operator, receipt).inventory.grant(id, body, { idempotencyKey: receipt });
  };
  const receipts = [0, 1, 2].map((i) => `${name.replace(" ", "-")}-receipt-${i}`);
  await Promise.all(receipts.map(send));
  await send(receipts[0]);
}

const ROUND = [challenge, ladder, challenge, abandoned, ladder, arranged, ladder, challenge, practice, rename];

/** Taken in turn, so that even a short run has every kind. */
export const SCENARIOS = [
  ...[tournament, season, voidOne, ...ROUND],
  ...[ban, scheduledSeason, abort, ...ROUND],
  ...[deletion, voidRecent, grants, ...ROUND],
];

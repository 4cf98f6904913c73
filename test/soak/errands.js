// What people come to do. Every choice is drawn by the errand's name.
import { gameFor, loadoutFor } from "./games.js";
import { ignoreTooLate, playSeat, STUCK_MS } from "./play.js";

const FORMATS = ["single-elimination", "double-elimination", "swiss", "round-robin"];
const UNFINISHED_QUOTA = 20;

/** Both seats of a match draw their transport by the same name, except on the ladder. */
const transportFor = ({ dice }, name) => dice.pick(`${name}/transport`, ["HTTP", "socket"]);

function rethrow(outcomes) {
  const failed = outcomes.find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
}

/** Plays the match that `enter` gives, if it gives one. */
async function takeSeat(crowd, player, name, enter, leavesAt) {
  const seat = `${name}/${player.who}`;
  const socket = transportFor(crowd, name) === "socket" ? crowd.network.socketFor(player.who, seat) : undefined;
  try {
    const match = await enter(crowd.client(player, name, socket));
    if (match) await playSeat(crowd.dice, match, seat, leavesAt);
  } finally {
    socket?.close();
  }
}

function join(crowd, player, name, matchId, loadout, leavesAt) {
  return takeSeat(crowd, player, name, (client) => client.joinMatch(matchId, loadout).catch(ignoreTooLate), leavesAt);
}

/** One player makes a match under a built-in ruleset, and another joins it. */
async function challenge(crowd, name) {
  const { dice } = crowd;
  const [a, b] = dice.deal(name, crowd.players, 2);
  const game = gameFor(dice, name);
  const request = {
    game,
    loadout: loadoutFor(dice, `${name}/a`, game),
    escrow: dice.roll(`${name}/escrow`) < 0.7,
    ...(dice.roll(`${name}/invites`) < 0.5 && { opponent: { player: b.id } }),
  };
  let joined;
  await takeSeat(crowd, a, name, async (client) => {
    const match = await client.createMatch(request);
    joined = Promise.allSettled([join(crowd, b, name, match.id, loadoutFor(dice, `${name}/b`, game))]);
    return match;
  });
  rethrow(await joined);
}

/** A key makes a match for two players, under a short ruleset. */
async function arranged(crowd, name, options = {}, leaveAt = []) {
  const { dice } = crowd;
  const players = dice.deal(name, crowd.players, 2);
  const game = gameFor(dice, name);
  const { id } = await crowd.client(crowd.organizer, name).createMatch({
    ...crowd.shortTerms[game],
    players: players.map((player) => player.id),
    escrow: dice.roll(`${name}/escrow`) < 0.7,
    ...options,
  });
  await Promise.all(
    players.map((player, i) => join(crowd, player, name, id, loadoutFor(dice, `${name}/${i}`, game), leaveAt[i])),
  );
}

/** Both walk away in the end, so that often nothing but an alarm or a timer can finish the match. */
function abandoned(crowd, name) {
  const { dice, shortSeconds } = crowd;
  const leaveAt = ["a", "b"].map((seat) => dice.between(`${name}/${seat} leaves`, 1, 3));
  return arranged(crowd, name, { stepSeconds: shortSeconds, joinSeconds: shortSeconds }, leaveAt);
}

function practice(crowd, name) {
  const { dice } = crowd;
  const game = gameFor(dice, name);
  const request = { game, loadout: loadoutFor(dice, name, game), opponent: { bot: "novice" } };
  return takeSeat(crowd, dice.pick(name, crowd.players), name, (client) => client.createMatch(request));
}

/** Asks for more matches at once than the quota allows, and then calls them all off. */
export async function fillQuota(crowd) {
  const clientFor = (name) => crowd.client(crowd.quotaPlayer, `quota/${name}`);
  const loadout = loadoutFor(crowd.dice, "quota", "joust");
  const create = (_, i) =>
    clientFor(i)
      .createMatch({ loadout })
      .catch((error) => (error.code === "quota_exceeded" ? [] : Promise.reject(error)));
  const { length } = (await Promise.all(Array.from({ length: UNFINISHED_QUOTA + 4 }, create))).flat();
  if (length > UNFINISHED_QUOTA) throw new Error(`A player was given ${length} unfinished matches.`);
  // A late copy of a refused request could still make a match, once there is room.
  await crowd.network.drain();
  const { matches } = await clientFor("list").me();
  await Promise.all(matches.map(async ({ id }, i) => (await clientFor(`resign ${i}`).match(id)).resign()));
}

/** Two queue, and meet whoever the lobby gives them. One may be in several rated matches at once. */
async function ladder(crowd, name) {
  const { dice } = crowd;
  const request = {
    ladder: dice.roll(`${name}/ladder`) < 0.8 ? "normalized" : "geared",
    loadout: loadoutFor(dice, name, "joust"),
  };
  await Promise.all(
    dice.deal(name, crowd.players, 2).map((player) => {
      const seat = `${name}/${player.who}`;
      // A few give up at once, so that cancelling races with pairing.
      const patienceMs = dice.roll(`${seat}/hasty`) < 0.1 ? 20 : 2000;
      return takeSeat(crowd, player, name, (client) => {
        const search = () => client.ladder.findMatch(request, { signal: AbortSignal.timeout(patienceMs) });
        // A player has one ticket at a time.
        player.search = (player.search ?? Promise.resolve()).then(search, search);
        return player.search;
      });
    }),
  );
}

async function tournament(crowd, name) {
  const { dice, shortSeconds } = crowd;
  const { tournaments } = crowd.client(crowd.organizer, name);
  const field = dice.deal(name, crowd.players, dice.between(`${name}/size`, 3, 5));
  const absent = dice.roll(`${name}/absent`) < 0.25 ? field[0] : null;
  const game = gameFor(dice, name);
  const { id } = await tournaments.create({
    name,
    ...crowd.shortTerms[game],
    format: dice.pick(`${name}/format`, FORMATS),
    bestOf: dice.roll(`${name}/best of`) < 0.15 ? 3 : 1,
    ...(absent && { joinSeconds: shortSeconds }),
  });
  await Promise.all(
    field.map(({ id: player, who }, i) =>
      tournaments.enter(id, { player, seed: i + 1, loadout: loadoutFor(dice, `${name}/${who}`, game) }),
    ),
  );
  await tournaments.start(id);
  const legs = new Map();
  for await (const { pairings } of tournaments.watch(id, { signal: AbortSignal.timeout(2 * STUCK_MS) })) {
    for (const { id: pairing, a, b, matchIds } of pairings) {
      for (const [leg, matchId] of matchIds.entries()) {
        if (legs.has(matchId)) continue;
        const riders = field.filter((player) => player !== absent && [a, b].includes(player.id));
        const rides = riders.map((player) => join(crowd, player, `${name}/${pairing}/${leg}`, matchId));
        legs.set(matchId, Promise.allSettled(rides));
      }
    }
  }
  rethrow((await Promise.all(legs.values())).flat());
}

/** A change that reaches D1 by the player's own outbox, and races with their results. */
async function rename(crowd, name) {
  await crowd.client(crowd.dice.pick(name, crowd.players), name).changeProfile({ name });
}

const ROUND = [
  challenge,
  ladder,
  challenge,
  ladder,
  abandoned,
  ladder,
  arranged,
  ladder,
  challenge,
  ladder,
  practice,
  rename,
];

/** Taken in turn, so that even a short run has every kind. */
export const ERRANDS = [tournament, ...ROUND, ...ROUND, ...ROUND];

// What people come to do. Every choice is drawn by the errand's name.
const ARCHETYPES = ["charger", "technician", "bulwark"];
const FORMATS = ["single-elimination", "double-elimination", "swiss", "round-robin"];
/** The share of riders who never resign. Most do, early, since endings are where the actors have most to agree on. */
const STAYERS = 0.25;
/** In real time. Anything that takes this long is stuck. */
const STUCK_MS = 120_000;

const loadoutFor = ({ dice }, name) => ({ archetype: dice.pick(`${name}/archetype`, ARCHETYPES) });

/** Lets through the refusals that a clock or an opponent can cause. */
function tooLate(error) {
  if (error.code !== "match_over" && error.code !== "step_closed") throw error;
}

/** Plays one seat until the match is over, or until the step at which this rider walks away. */
async function ride({ dice }, match, name, leavesAt = Number.POSITIVE_INFINITY) {
  const stays = Number.isFinite(leavesAt) || dice.roll(`${name}/stays`) < STAYERS;
  const resignsAt = stays ? Number.POSITIVE_INFINITY : dice.between(`${name}/resigns`, 1, 3);
  const waiting = { signal: AbortSignal.timeout(STUCK_MS) };
  for (let step = await match.turn(waiting); step && step.number < leavesAt; step = await match.turn(waiting)) {
    if (step.number >= resignsAt) await match.resign().catch((error) => tooLate(error) ?? match.refresh());
    else await match.play(dice.pick(`${name}/step ${step.number}`, step.legal), waiting).catch(tooLate);
  }
}

async function joinAndRide(crowd, player, name, matchId, loadout, leavesAt) {
  const match = await crowd.client(player, name).joinMatch(matchId, loadout).catch(tooLate);
  if (match) await ride(crowd, match, `${name}/${player.who}`, leavesAt);
}

async function duel(crowd, name, options, [aLeavesAt, bLeavesAt] = []) {
  const { dice } = crowd;
  const [a, b] = dice.deal(name, crowd.players, 2);
  const match = await crowd.client(a, name).createMatch({
    loadout: loadoutFor(crowd, `${name}/a`),
    escrow: dice.roll(`${name}/escrow`) < 0.7,
    ...(dice.roll(`${name}/invites`) < 0.5 && { opponent: { player: b.id } }),
    ...options,
  });
  await Promise.all([
    ride(crowd, match, `${name}/${a.who}`, aLeavesAt),
    joinAndRide(crowd, b, name, match.id, loadoutFor(crowd, `${name}/b`), bLeavesAt),
  ]);
}

const challenge = (crowd, name) => duel(crowd, name, {});

/** Both walk away in the end, so that often nothing but the alarm can finish the match. */
function abandoned(crowd, name) {
  const { dice, shortSeconds } = crowd;
  const leaveAt = ["a", "b"].map((seat) => dice.between(`${name}/${seat} leaves`, 1, 3));
  return duel(crowd, name, { stepSeconds: shortSeconds, joinSeconds: shortSeconds }, leaveAt);
}

async function practice(crowd, name) {
  const client = crowd.client(crowd.dice.pick(name, crowd.players), name);
  await ride(crowd, await client.createMatch({ loadout: loadoutFor(crowd, name), opponent: { bot: "novice" } }), name);
}

/** Two queue, and meet whoever the lobby gives them. One may be in several rated matches at once. */
async function ladder(crowd, name) {
  const { dice } = crowd;
  const request = {
    ladder: dice.roll(`${name}/ladder`) < 0.8 ? "normalized" : "geared",
    loadout: loadoutFor(crowd, name),
  };
  await Promise.all(
    dice.deal(name, crowd.players, 2).map(async (player) => {
      const seat = `${name}/${player.who}`;
      // A few give up at once, so that cancelling races with pairing.
      const patienceMs = dice.roll(`${seat}/hasty`) < 0.1 ? 20 : 2000;
      const search = () =>
        crowd.client(player, name).ladder.findMatch(request, { signal: AbortSignal.timeout(patienceMs) });
      // A player has one ticket at a time.
      player.search = (player.search ?? Promise.resolve()).then(search, search);
      const match = await player.search;
      if (match) await ride(crowd, match, seat);
    }),
  );
}

async function tournament(crowd, name) {
  const { dice, shortSeconds } = crowd;
  const { tournaments } = crowd.client(crowd.organizer, name);
  const field = dice.deal(name, crowd.players, dice.between(`${name}/size`, 3, 5));
  const absent = dice.roll(`${name}/absent`) < 0.25 ? field[0] : null;
  const { id } = await tournaments.create({
    name,
    format: dice.pick(`${name}/format`, FORMATS),
    bestOf: dice.roll(`${name}/best of`) < 0.15 ? 3 : 1,
    ...(absent && { joinSeconds: shortSeconds }),
  });
  await Promise.all(
    field.map(({ id: player, who }, i) =>
      tournaments.enter(id, { player, seed: i + 1, loadout: loadoutFor(crowd, `${name}/${who}`) }),
    ),
  );
  await tournaments.start(id);
  const legs = new Map();
  for await (const { pairings } of tournaments.watch(id, { signal: AbortSignal.timeout(2 * STUCK_MS) })) {
    for (const { id: pairing, a, b, matchIds } of pairings) {
      for (const [leg, matchId] of matchIds.entries()) {
        if (legs.has(matchId)) continue;
        const riders = field.filter((player) => player !== absent && [a, b].includes(player.id));
        const rides = riders.map((player) => joinAndRide(crowd, player, `${name}/${pairing}/${leg}`, matchId));
        legs.set(matchId, Promise.allSettled(rides));
      }
    }
  }
  const failed = (await Promise.all(legs.values())).flat().find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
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
  challenge,
  ladder,
  challenge,
  ladder,
  practice,
  rename,
];

/** Taken in turn, so that even a short run has every kind. */
export const ERRANDS = [tournament, ...ROUND, ...ROUND, ...ROUND];

import { createHash } from "node:crypto";
import { isResult, SEATS } from "../../../../src/rules/index.ts";
import { diceOfHost } from "./host.ts";
import { profileOf } from "./profiles.ts";
import { Random } from "./random.ts";

/** Two inputs in a live step are at most this many ticks apart, depending on the match. */
const PACES = [4, 8, 16];

function randomLoadout(game, rules, random) {
  for (let tries = 0; tries < 1000; tries++) {
    const { data } = game.loadoutSchema.safeParse(profileOf(game).loadout(random, rules));
    if (data) return data;
  }
  throw new Error(`The profile of ${game.id} gives no loadout that the game allows`);
}

/** Each player has favourite kinds of move, since even chances never build up a streak or drain one stat. */
function randomPlayer(game, seat, random) {
  const { bias } = profileOf(game);
  const liking = {};
  return (state) => {
    const view = game.view(state, seat, false);
    return random.weighted(game.legal(state, seat), (move) => {
      const [kind] = move.split("/");
      liking[kind] ??= 0.02 + random.next() ** 3;
      return liking[kind] * bias(move, view, seat);
    });
  };
}

/** A whole match by seeded random players, for `statesOf`: `{loadouts, moves}`, and `{secret, draws}` with dice. */
export function randomPlay(game, rules, seed) {
  const random = new Random(seed);
  // In a mirror match the players have one loadout and often copy each other, which is how ties come about.
  const mirror = random.next() < 0.25;
  const a = randomLoadout(game, rules, random);
  const seats = game.teams?.(rules)?.flat().sort() ?? SEATS;
  const loadouts = Object.fromEntries(
    seats.map((seat) => [seat, mirror || seat === "a" ? a : randomLoadout(game, rules, random)]),
  );
  const dice = game.usesDice?.(rules) && { secret: createHash("sha256").update(`${seed}`).digest("hex"), draws: [] };
  const hostRoll = dice && diceOfHost(game, rules, { loadouts, ...dice });
  const roll = (sides) => {
    dice.draws.push(hostRoll(sides));
    return dice.draws.at(-1);
  };
  const players = Object.fromEntries(seats.map((seat) => [seat, randomPlayer(game, seat, random)]));
  const copying = mirror ? random.pick([0.5, 0.9, 1]) : 0;
  const pace = random.pick(PACES);
  const moves = [];
  let state = game.start(rules, loadouts);
  let tick = 0;
  let last = null;
  const choose = (seat) => {
    const copies = last?.seat !== seat && random.next() < copying && game.legal(state, seat).includes(last?.move);
    last = { seat, move: copies ? last.move : players[seat](state) };
    return last.move;
  };
  const play = (at, sent) => {
    moves.push([at, sent]);
    state = game.play(state, sent, roll);
  };

  for (let step = game.next(state); !isResult(step); step = game.next(state)) {
    last = null;
    if (step.kind !== "live") {
      tick = 0;
      play(null, Object.fromEntries(step.seats.map((seat) => [seat, choose(seat)])));
      continue;
    }
    tick += 2 + random.below(pace);
    state = game.live.advance(state, tick);
    const goesOn = () => game.next(state).name === step.name;
    if (!goesOn()) moves.push([tick, null]);
    for (const seat of step.seats)
      if (goesOn() && (mirror || random.next() < 0.6)) play(tick, { [seat]: choose(seat) });
  }
  return { loadouts, moves, ...dice };
}

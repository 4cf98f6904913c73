import { setTimeout as sleep } from "node:timers/promises";
import { seal, until } from "../api.js";

/** Long enough that no clock runs out during the test, once it has been extended. */
export const SLOW = { stepSeconds: 3600, joinSeconds: 3600 };
const PAIR = { a: "Bradamante", b: "Roland" };
const DUELIST = { archetype: "duelist" };
const GEARED = { archetype: "charger", gear: { lance: { rarity: "giga", secondary: "control" } } };

/** Varied moves, the same on every run. A squad attacks if it can, and otherwise makes for the centre. */
function choose({ legal, number, name }, seat) {
  if (name !== "action") return legal[(number * 7 + (seat === "a" ? 0 : 5)) % legal.length];
  const attacks = legal.filter((move) => !/^(move|end)/.test(move));
  if (attacks.length > 0) return attacks[number % 3 > 0 ? 0 : number % attacks.length];
  const gap = (move) => (move === "end" ? 99 : Math.hypot(...move.split("/")[2].split(",")));
  return legal.reduce((best, move) => (gap(move) < gap(best) ? move : best));
}

const play = (api, { id, seats }, steps) => api.play(id, api.tokensOf(seats), { choose, steps });
const resign = (api, { id, seats }, seat) => api.post(`/v1/matches/${id}/resign`, api.tokens[seats[seat]]);

async function challenge(api, name, terms) {
  const { id } = await api.post("/v1/matches", api.tokens[name], { loadout: DUELIST, ...SLOW, ...terms });
  return { id, seats: { a: name } };
}

/** The studio makes it, so that its webhook hears of it. */
export async function start(api, ruleset, seats, terms) {
  const { exampleLoadout, game } = await api.get(`/v1/rulesets/${ruleset}`);
  const players = [seats.a, seats.b].map((name) => api.idOf(name));
  const { id } = await api.post("/v1/matches", api.tokens.studio, { players, ruleset, ...SLOW, ...terms });
  await api.post(`/v1/matches/${id}/join`, api.tokens[seats.a], { loadout: exampleLoadout });
  await api.post(`/v1/matches/${id}/join`, api.tokens[seats.b], {
    loadout: game === "joust" ? GEARED : exampleLoadout,
  });
  return { id, seats };
}

/** Seat a lands one shot in the arena. */
async function shoot(api, match) {
  await play(api, match, 1);
  const path = `/v1/matches/${match.id}`;
  const input = (seq, move) => api.ok("PUT", `${path}/steps/2/inputs/${seq}`, api.tokens[match.seats.a], { move });
  await input(1, "walk/toward");
  await input(2, "ranged");
  await sleep(300);
  await input(3, "release");
  await until("the shot", async () => (await api.get(path)).state.happenings.length > 0);
}

const ending = (api, { id }) => until("the end", async () => (await api.get(`/v1/matches/${id}`)).step === null);

export async function playRulesets(api) {
  const { over } = api.saved;
  for (const [i, { id, game }] of (await api.get("/v1/rulesets")).items.entries()) {
    over[id] = await start(api, id, PAIR, { escrow: i % 2 === 0 });
    if (game === "arena") await shoot(api, over[id]).then(() => resign(api, over[id], "b"));
    else await play(api, over[id]);
  }
  const custom = (name, base, changes) =>
    api.create(name, "/v1/rulesets", "studio", { base, changes, description: name });
  const joust = await custom("joust ruleset", "balanced", { passes: 3, accuracy: { counter: 15 } });
  const arena = await custom("arena ruleset", "arena-full", { fightTicks: 50 });
  api.saved.rulesets = [joust.id, arena.id];
  over["custom joust"] = await start(api, joust.id, { a: "Marfisa", b: "Astolfo" });
  await play(api, over["custom joust"]);
  over["custom arena"] = await start(api, arena.id, { a: "Marfisa", b: "Ganelon" });
  await shoot(api, over["custom arena"]);
  await ending(api, over["custom arena"]);
}

export async function playEndings(api) {
  const { over } = api.saved;
  over.withdrawn = await challenge(api, "Roland");
  await resign(api, over.withdrawn, "a");
  over.declined = { ...(await challenge(api, PAIR.a, { opponent: { player: api.idOf(PAIR.b) } })), seats: PAIR };
  await resign(api, over.declined, "b");
  over["no-show"] = await start(api, "classic", PAIR, { joinSeconds: 1 });
  over["both out of time"] = await start(api, "classic", PAIR, { stepSeconds: 1 });
  await play(api, over["both out of time"], 1);
  for (const name of ["no-show", "both out of time"]) await ending(api, over[name]);

  const rematch = (name) => api.post(`/v1/matches/${over.classic.id}/rematch`, api.tokens[name], {});
  over.rematch = { id: (await rematch(PAIR.b)).id, seats: PAIR };
  await rematch(PAIR.a);
  await play(api, over.rematch);

  for (const bot of ["novice", "nash", "reader", "boss"]) {
    over[`${bot} bot`] = await challenge(api, "Bradamante", { opponent: { bot } });
    await play(api, over[`${bot} bot`]);
  }
}

async function pair(api, names, ticket = { ladder: "normalized", loadout: DUELIST }) {
  const { id, tokens } = await api.pair(...names.map((name) => api.tokens[name]), ticket);
  const [a, b] = tokens.a === api.tokens[names[0]] ? names : names.toReversed();
  return { id, seats: { a, b } };
}

export async function playLadder(api) {
  const rivals = ["Roland", "Ganelon", "Astolfo", "Oliver", "Marfisa"];
  const games = [...rivals.map((rival) => [["Bradamante", rival]]), [["Roland", "Oliver"]], [["Turpin", "Namo"]]];
  games.push([["Bradamante", "Roland"], { ladder: "geared", loadout: GEARED }]);
  for (const [i, [names, ticket]] of games.entries()) {
    const match = await pair(api, names, ticket);
    await play(api, match);
    api.saved.over[`ladder ${i + 1}`] = match;
  }
}

export async function leaveUnfinished(api) {
  const { unfinished } = api.saved;
  const commit = async (match, escrow) => {
    const { step } = await api.get(`/v1/matches/${match.id}`, api.tokens[match.seats.a]);
    const opening = seal(match.id, step.number, "a", step.legal[0]);
    const body = escrow ? opening : { commitment: opening.commitment };
    await api.ok("PUT", `/v1/matches/${match.id}/steps/${step.number}/commitment`, api.tokens[match.seats.a], body);
    return { ...match, step: step.number, opening };
  };
  unfinished.sealed = await commit(await start(api, "expanded", PAIR, { escrow: false }), false);
  unfinished.escrow = await commit(await start(api, "scaled", PAIR), true);
  unfinished.tactics = await start(api, "tactics-normal", PAIR);
  await play(api, unfinished.tactics, 30);
  unfinished.bot = await challenge(api, "Bradamante", { opponent: { bot: "boss" } });
  await play(api, unfinished.bot, 1);
  const open = await api.create("match", "/v1/matches", "Oliver", { loadout: GEARED, ...SLOW });
  unfinished.challenge = { id: open.id, seats: { a: "Oliver", b: "Rinaldo" } };
  const invitation = await api.create("invitation", "/v1/matches", "Oliver", {
    loadout: DUELIST,
    ruleset: "balanced",
    opponent: { player: api.idOf("Marfisa") },
    ...SLOW,
  });
  unfinished.invitation = { id: invitation.id, seats: { a: "Oliver", b: "Marfisa" } };
  const players = ["Oliver", "Roland"].map((name) => api.idOf(name));
  await api.create("match made by a key", "/v1/matches", "studio", { players, game: "tactics" });
}

/** Their clocks cannot be slowed, so they come last, and have players whose other data is not compared. */
export async function leaveRunning(api) {
  const ladder = await pair(api, ["Turpin", "Namo"]);
  await play(api, ladder, 1);
  const fight = await start(api, "arena-full", { a: "Turpin", b: "Namo" });
  await shoot(api, fight);
  api.saved.running = { ladder, fight };
}

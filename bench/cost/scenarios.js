// The matches that are priced, played by the public client, each from its first request until it is deleted.

import { Tiltyard } from "../../dist/client/index.js";
import { addEstablishedPlayers } from "../established.js";
import { Meter, SETTINGS } from "./meter.js";

const THINKING_SECONDS = 5;
const SPECTATORS = 100;
const DAY = 86_400;
const loadout = { archetype: "duelist" };

/** The meter's clock stands still between passes, so no request may time out by the real one. */
const withoutTimeout = (input, { signal, ...init }) => fetch(input, init);

/** Five passes, two of them with a shift step for both riders: 14 decisions. */
const DECLARATIONS = {
  a: ["slow/port-de-lance", "slow/port-de-lance", "fast/port-de-lance", "fast/port-de-lance", "fast/port-de-lance"],
  b: [
    "slow/course-de-lance",
    "slow/course-de-lance",
    "fast/course-de-lance",
    "fast/course-de-lance",
    "fast/course-de-lance",
  ],
};

/** The players never move together, so the first always has to long-poll. Returns the counts of each decision. */
async function ride(meter, matches) {
  const decisions = [];
  const waits = [];
  for (await meter.pass(); !matches.every(({ over }) => over); ) {
    await meter.pass(THINKING_SECONDS);
    for (const match of matches.filter(({ view }) => view.step?.todo)) {
      const { step, you, state } = match.view;
      waits.push(match.play(step.name === "declare" ? DECLARATIONS[you][state.passes.length] : step.legal[0]));
      decisions.push(await meter.pass(0.3));
    }
    await Promise.all(waits.splice(0));
  }
  return decisions;
}

async function onLadder(meter, riders, addSpectators = async () => () => {}) {
  const searches = [];
  for (const { ladder } of riders) {
    searches.push(ladder.findMatch({ ladder: "normalized", loadout }));
    await meter.pass(0.3);
  }
  const matches = await Promise.all(searches);
  const removeSpectators = await addSpectators(matches[0].id);
  const decisions = await ride(meter, matches);
  await removeSpectators();
  return decisions;
}

function bySocket({ miniflare, url }) {
  return async (id) => {
    const opening = Array.from({ length: SPECTATORS }, () =>
      miniflare.dispatchFetch(`${url}/v1/matches/${id}/socket`, { headers: { upgrade: "websocket" } }),
    );
    const sockets = (await Promise.all(opening)).map(({ webSocket }) => webSocket);
    for (const socket of sockets) socket.accept();
    return () => {
      for (const socket of sockets) socket.close(1000);
    };
  };
}

function byLongPoll({ url }) {
  return async (id) => {
    const watching = Array.from({ length: SPECTATORS }, async () => {
      for await (const _ of (await new Tiltyard({ url }).match(id)).watch());
    });
    return () => Promise.all(watching);
  };
}

/** `events` narrows what the operator's endpoint subscribes to. Registering it and deleting it are not counted. */
function withWebhook(events) {
  return async (meter, riders) => {
    const { webhooks } = new Tiltyard({ url: meter.url, key: SETTINGS.TILTYARD_OPERATOR_KEY, fetch: withoutTimeout });
    const { id } = await meter.uncounted(() => webhooks.create({ url: "https://receiver.example/hook", events }));
    const decisions = await onLadder(meter, riders);
    await meter.pass(31 * DAY);
    await meter.uncounted(() => webhooks.delete(id));
    return decisions;
  };
}

export const SCENARIOS = {
  ladder: (meter, riders) => onLadder(meter, riders),
  bot: async (meter, [rider]) => ride(meter, [await rider.createMatch({ loadout, opponent: { bot: "boss" } })]),
  "webhook for every event": withWebhook(),
  "webhook for results": withWebhook(["match.finished", "pass.resolved"]),
  "spectators on sockets": (meter, riders) => onLadder(meter, riders, bySocket(meter)),
  "spectators on long polls": (meter, riders) => onLadder(meter, riders, byLongPoll(meter)),
};

async function signedIn({ url }, refreshToken) {
  const client = new Tiltyard({ url, fetch: withoutTimeout });
  await client.signIn(refreshToken);
  return client;
}

/** Between two established players who have played before. Returns `{total, decisions}` by scenario. */
export async function countScenarios(names = Object.keys(SCENARIOS)) {
  const meter = await new Meter().start();
  try {
    const tokens = await addEstablishedPlayers(await meter.miniflare.getD1Database("DB"), 2);
    const riders = await Promise.all(tokens.map((token) => signedIn(meter, token)));
    const [first] = await Promise.all(riders.map(({ ladder }) => ladder.findMatch({ ladder: "normalized", loadout })));
    await first.resign();
    await meter.pass(31 * DAY);
    const counted = {};
    for (const name of names) {
      for (const rider of riders) await rider.signIn(await rider.refreshToken());
      await meter.pass();
      meter.total = {};
      const decisions = await SCENARIOS[name](meter, riders);
      await meter.pass(31 * DAY);
      counted[name] = { total: meter.total, decisions };
      meter.total = {};
    }
    return counted;
  } finally {
    await meter.stop();
  }
}

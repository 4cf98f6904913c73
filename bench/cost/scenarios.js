// The matches that are priced, played by the public client, each from its first request until it is deleted.

import assert from "node:assert/strict";
import { Tiltyard } from "../../dist/client/index.js";
import { addEstablishedPlayers } from "../established.js";
import { Meter, SETTINGS } from "./meter.js";

const THINKING_SECONDS = 5;
const SPECTATORS = 100;
const FEED_WAIT_SECONDS = 55;
const FEED_EVENTS = ["match.started", "match.finished", "rating.changed"];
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

// These two follow a feed as the client does, but without its timers, which run by the real clock. Each adds the events'
// types to `seen`, and returns a function that stops it.

async function followBySocket({ miniflare, url }, rider, after, seen) {
  const headers = { upgrade: "websocket", authorization: `Bearer ${await rider.token()}` };
  const { webSocket } = await miniflare.dispatchFetch(`${url}/v1/players/me/events/socket?after=${after}`, { headers });
  webSocket.addEventListener("message", ({ data }) => {
    const { items, next } = JSON.parse(data);
    seen.push(...items.map(({ type }) => type));
    if (items.length > 0) webSocket.send(JSON.stringify({ type: "ack", next }));
  });
  webSocket.accept();
  return () => webSocket.close(1000);
}

function followByLongPoll(_, rider, after, seen) {
  let isStopped = false;
  async function poll(cursor) {
    const { items, next } = await rider.eventPage({ after: cursor, wait: FEED_WAIT_SECONDS });
    seen.push(...items.map(({ type }) => type));
    if (!isStopped) await poll(next);
  }
  const polling = poll(after);
  return () => {
    isStopped = true;
    return polling;
  };
}

/** Each player connects for this one match. Their first request for the feed, made once for an account, is not counted. */
function withFeeds(follow) {
  return async (meter, riders) => {
    const pages = await meter.uncounted(() => Promise.all(riders.map((rider) => rider.eventPage())));
    const seen = riders.map(() => []);
    const stops = await Promise.all(riders.map((rider, i) => follow(meter, rider, pages[i].next, seen[i])));
    await meter.pass();
    const decisions = await onLadder(meter, riders);
    for (let tries = 0; tries < 100 && seen.some(({ length }) => length < FEED_EVENTS.length); tries++)
      await meter.pass();
    for (const types of seen) assert.deepEqual(types, FEED_EVENTS);
    // The poll that acknowledges the result is counted too, and ends only when its time is up.
    let isStopped = false;
    const stopping = Promise.all(stops.map((stop) => stop())).finally(() => {
      isStopped = true;
    });
    while (!isStopped) await meter.pass(FEED_WAIT_SECONDS);
    await stopping;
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
  "feeds on sockets": withFeeds(followBySocket),
  "feeds on long polls": withFeeds(followByLongPoll),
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
    const tokens = await addEstablishedPlayers(meter.miniflare, 2);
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

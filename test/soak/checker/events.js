import { createHmac } from "node:crypto";
import { addTo } from "./replies.js";
import { transcriptsIn } from "./results.js";

const FINAL = ["match.finished", "match.aborted", "tournament.finished"];

/** The events in one request, each with the request's path, headers and body. */
export function eventsIn(delivery) {
  const sent = JSON.parse(delivery.body);
  if (sent.type === "webhook.batch") return sent.data.events.map((event) => ({ ...delivery, ...event, batched: true }));
  return [{ ...delivery, ...sent, id: delivery.headers["webhook-id"] }];
}

const contentOf = ({ id, type, timestamp, data }) => JSON.stringify({ id, type, timestamp, data });

/** Worked out here, since the library would refuse a timestamp from a virtual clock. */
function isSigned({ headers, body }, secret) {
  const hmac = createHmac("sha256", Buffer.from(secret.replace("whsec_", ""), "base64"));
  const signature = hmac.update(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`).digest("base64");
  return headers["webhook-signature"].split(" ").includes(`v1,${signature}`);
}

function* checkStream(path, id, events) {
  const bySequence = new Map();
  for (const event of events) {
    const { sequence } = event.data;
    const first = bySequence.get(sequence) ?? event;
    bySequence.set(sequence, first);
    if (contentOf(first) !== contentOf(event))
      yield ["changed event", id, `${path} got two different events numbered ${sequence}`];
  }
  const last = Math.max(0, ...bySequence.keys());
  for (let sequence = 1; sequence < last; sequence++) {
    const type = bySequence.get(sequence)?.type;
    if (!type) yield ["lost event", id, `${path} never got event ${sequence} of ${last}`];
    if (FINAL.includes(type)) yield ["changed event", id, `${path} got events after ${type}`];
  }
  if (!FINAL.includes(bySequence.get(last)?.type)) yield ["lost event", id, `${path} got ${last}, and no final one`];
}

/** The operator gets every event of every match and tournament, and a player those of their own matches. */
export function* checkEvents({ replies, received, stored }) {
  const streams = new Map();
  for (const event of received) {
    const id = event.data.matchId ?? event.data.tournamentId;
    addTo(streams, `${event.path} ${id}`, event);
    if (!isSigned(event, replies.endpoints.get(event.path).secret)) yield ["bad signature", id, `At ${event.path}`];
  }
  for (const [path, { who }] of replies.endpoints) {
    const isTheirs = ({ seats }) =>
      Object.values(seats).some((place) => replies.players.get(place?.player.id)?.who === who);
    const owed =
      who === "operator"
        ? [...stored.matches.keys(), ...stored.tournaments.keys()]
        : [...transcriptsIn(stored)].filter(isTheirs).map(({ id }) => id);
    for (const id of owed) yield* checkStream(path, id, streams.get(`${path} ${id}`) ?? []);
  }
}

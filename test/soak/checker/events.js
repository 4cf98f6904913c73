import { createHmac } from "node:crypto";
import { keyOf } from "./rating-keys.js";
import { addTo } from "./replies.js";
import { transcriptsIn } from "./results.js";

const FINAL = ["match.finished", "match.aborted", "tournament.finished"];
const RATING = "rating.changed";
const VOIDED = "match.voided";
const AFTER_FINAL = [RATING, VOIDED];

/** The events in one request, each with the request's path, headers and body. */
export function eventsIn(delivery) {
  const sent = JSON.parse(delivery.body);
  if (sent.type === "webhook.batch") return sent.data.events.map((event) => ({ ...delivery, ...event, batched: true }));
  return [{ ...delivery, ...sent, id: delivery.headers["webhook-id"] }];
}

/** Standings have the players' names as they are at each sending, so only their ids are compared. */
function contentOf({ id, type, timestamp, data }) {
  const standings = data.standings?.map((each) => ({ ...each, player: each.player.id }));
  return JSON.stringify({ id, type, timestamp, data: { ...data, standings } });
}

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
    const [was, is] = [first, event].map(contentOf);
    if (was !== is) yield ["changed event", id, `${path} got two events numbered ${sequence}: ${was} and ${is}`];
  }
  const last = Math.max(
    0,
    ...events.filter(({ type }) => !AFTER_FINAL.includes(type)).map(({ data }) => data.sequence),
  );
  for (let sequence = 1; sequence < last; sequence++) {
    const type = bySequence.get(sequence)?.type;
    if (!type) yield ["lost event", id, `${path} never got event ${sequence} of ${last}`];
    if (AFTER_FINAL.includes(type)) yield ["changed event", id, `${path} got ${type} before the final event`];
    if (FINAL.includes(type)) yield ["changed event", id, `${path} got events after ${type}`];
  }
  if (!FINAL.includes(bySequence.get(last)?.type)) yield ["lost event", id, `${path} got ${last}, and no final one`];
}

/** Each rating that a match changed has one event, which agrees with the player's history unless that was deleted. */
function* checkRatingEvents(path, { id, rated, result, seats }, events, stored) {
  const byId = new Map(events.filter(({ type }) => type === RATING).map((event) => [event.id, event.data]));
  const playerIds = rated && result ? Object.values(seats).map(({ player }) => player.id) : [];
  for (const { playerId } of byId.values()) {
    if (!playerIds.includes(playerId)) yield ["wrong rating event", id, `${path} got one for player ${playerId}`];
  }
  for (const playerId of playerIds) {
    const [sent, ...more] = [...byId.values()].filter((data) => data.playerId === playerId);
    if (more.length > 0) yield ["wrong rating event", id, `${path} got several for player ${playerId}`];
    const { status, changes } = stored.players.get(playerId);
    if (status === "deleted") continue;
    const isSame = (change) =>
      change.matchId === id && ["before", "rating", "deviation"].every((field) => change[field] === sent[field]);
    if (!sent) yield ["lost event", id, `${path} never got the rating of player ${playerId}`];
    else if (!changes.get(keyOf(sent))?.some(isSame))
      yield ["wrong rating event", id, `${path} got a change that is not in the history of player ${playerId}`];
  }
}

function* checkVoidEvents(path, { id, voidedAt }, events) {
  const { size } = new Set(events.filter(({ type }) => type === VOIDED).map(contentOf));
  if (voidedAt && size === 0) yield ["lost event", id, `${path} never got ${VOIDED}`];
  if (size > (voidedAt ? 1 : 0)) yield ["wrong void", id, `${path} got ${size} different ${VOIDED} events`];
}

function* checkSeasonEvents(path, received, { ladders, seasons }) {
  const events = received.filter((event) => event.path === path && event.type === "season.ended");
  for (const { id, season: current } of ladders) {
    for (const { number, endsAt } of seasons.get(id)) {
      const sent = events.filter(({ data }) => data.ladder === id && data.season === number);
      const subject = `${id} season ${number}`;
      if (number < current && sent.length === 0) yield ["lost event", subject, `${path} never got season.ended`];
      if (new Set(sent.map(contentOf)).size > 1 || sent.some(({ timestamp }) => timestamp !== endsAt))
        yield ["changed event", subject, `${path} got a season.ended that is not the one of ${endsAt}`];
    }
  }
}

/** The operator gets every event of every match, tournament and season, and a player those of their own matches. */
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
    if (who === "operator") yield* checkSeasonEvents(path, received, stored);
    for (const id of owed) {
      const events = streams.get(`${path} ${id}`) ?? [];
      yield* checkStream(path, id, events);
      const { transcript, view } = stored.matches.get(id) ?? {};
      if (view) yield* checkVoidEvents(path, view, events);
      if (transcript) yield* checkRatingEvents(path, transcript, events, stored);
    }
  }
}

import {
  FEED_PROTOCOL,
  type FeedPage,
  feedPageSchema,
  feedQuery,
  feedSocketQuery,
  TOKEN_PROTOCOL_PREFIX,
} from "../../api/feed.ts";
import type { Json } from "../../api/json.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import type { FeedListener } from "../../durable/player/feed.ts";
import { RefusalError, unwrap } from "../http/context.ts";
import { connect, firstMessage } from "../http/long-poll.ts";
import { type Route, route } from "../http/route.ts";

const cursorOf = (after?: string) => (after === undefined ? undefined : Number(after));

const events = route(
  {
    name: "listEvents",
    method: "get",
    path: "/v1/players/me/events",
    summary: "Your invitations, turns, results and tournament calls",
    description:
      "Without `after` the reply has no items, only the present cursor. Events are recorded from your first such request.",
    who: ["player"],
    query: feedQuery,
    reply: feedPageSchema,
  },
  async ({ c, env, caller: { playerId, epoch, expiresAt }, query: { after, wait = 0 } }) => {
    const player = playerActor(env, playerId);
    if (after === undefined || wait === 0) return unwrap(await player.events(epoch, cursorOf(after)));
    const giveUpAt = Date.now() + wait * 1000;
    const socket = await connect(player, {
      epoch,
      expiresAt,
      after: Number(after),
      isLongPoll: true,
    } satisfies FeedListener);
    // Even a short wait has to be long enough for a page that is ready to arrive.
    const page = await firstMessage(socket, Math.max(250, giveUpAt - Date.now()), c.req.raw.signal);
    return (page as Json<FeedPage> | null) ?? { items: [], next: after, missed: false };
  },
);

const socket = route(
  {
    name: "openEventSocket",
    method: "get",
    path: "/v1/players/me/events/socket",
    summary: "The same events, over a WebSocket",
    description:
      'Each frame is a PlayerEventPage with `"type": "events"`, and the first comes at once. Answer one that has items with ' +
      '`{"type": "ack", "next": …}`. A browser, which cannot set headers, offers the subprotocols ' +
      `\`${FEED_PROTOCOL}\` and \`${TOKEN_PROTOCOL_PREFIX}TOKEN\`. After a close, connect again with your last cursor.`,
    who: ["player"],
    query: feedSocketQuery,
    status: [101],
    refusals: ["invalid_request"],
  },
  async ({ c, env, caller: { playerId, epoch, expiresAt }, query }) => {
    if (c.req.header("upgrade")?.toLowerCase() !== "websocket")
      throw new RefusalError({ code: "invalid_request", detail: "This route takes only WebSocket connections." });
    const listener: FeedListener = { epoch, expiresAt, after: cursorOf(query.after) };
    const webSocket = await connect(playerActor(env, playerId), listener);
    const offered = c.req.header("sec-websocket-protocol")?.split(/\s*,\s*/);
    const headers = offered?.includes(FEED_PROTOCOL) ? { "sec-websocket-protocol": FEED_PROTOCOL } : undefined;
    return new Response(null, { status: 101, webSocket, headers });
  },
);

export const feedRoutes: Route[] = [events, socket];

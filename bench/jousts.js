// One whole joust, for each way of playing it.
// `timed(work)` wraps a pass: from sending both moves until both riders have their answer.
import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { io } from "socket.io-client";
import { WebSocket } from "ws";
import { ask, inLanes } from "./wire.js";

const SEATS = ["a", "b"];
const LOADOUTS = { a: { archetype: "charger", gear: {} }, b: { archetype: "duelist", gear: {} } };
/** Five passes in which nobody may shift or falls: ten moves. */
const PASSES = Array(5).fill({ a: "fast/coup-fort", b: "fast/coup-fort" });
const RESULT = { winner: "b", reason: "points" };

const forBoth = (each) => Promise.all(SEATS.map(each));

async function newPair(url) {
  const [a, b] = await forBoth((name) => ask("POST", `${url}/v1/players`, null, { name }));
  return { a: a.token, b: b.token };
}

export async function newPairs(url, count) {
  const pairs = [];
  await inLanes(16, count, async () => pairs.push(await newPair(url)));
  return pairs;
}

function sealed(id, step, seat) {
  const [move, salt] = [PASSES[step - 1][seat], randomBytes(16).toString("hex")];
  return {
    commitment: createHash("sha256").update(`tiltyard:1|${id}|${step}|${seat}|${move}|${salt}`).digest("hex"),
    move,
    salt,
  };
}

async function begin(url, tokens) {
  const { id } = await ask("POST", `${url}/v1/matches`, tokens.a, { loadout: LOADOUTS.a });
  await ask("POST", `${url}/v1/matches/${id}/join`, tokens.b, { loadout: LOADOUTS.b });
  return id;
}

/** Resolves with the first message that passes the test. */
function hearing(socket, event, test) {
  return new Promise((resolve) => {
    socket.on(event, function listen(...message) {
      const heard = test(...message);
      if (!heard) return;
      socket.off(event, listen);
      resolve(heard);
    });
  });
}

/** With `isFloor`, nothing but an acknowledgement is expected back. */
export async function overHttp({ server: { url }, isFloor }, tokens, timed) {
  const id = await begin(url, tokens);
  let views = [];
  for (let step = 1; step <= PASSES.length; step++) {
    const path = `${url}/v1/matches/${id}/steps/${step}/commitment?wait=25`;
    views = await timed(() => forBoth((seat) => ask("PUT", path, tokens[seat], sealed(id, step, seat))));
  }
  if (!isFloor) for (const { result } of views) assert.deepEqual(result, RESULT);
}

export async function overSocket({ server: { url }, isFloor }, tokens, timed) {
  const id = await begin(url, tokens);
  const sockets = await forBoth(async (seat) => {
    const socket = new WebSocket(`${url}/v1/matches/${id}/socket`, {
      headers: { authorization: `Bearer ${tokens[seat]}` },
      // Nothing else here is compressed: not HTTP, and not boardgame.io's sockets.
      perMessageDeflate: false,
    });
    await once(socket, "open");
    return socket;
  });
  let frames = [];
  for (let step = 1; step <= PASSES.length; step++) {
    const isAnswer = (data) => {
      const frame = JSON.parse(data);
      assert.notEqual(frame.type, "error", frame.problem?.detail);
      return (isFloor || frame.view?.state.passes.length === step) && frame;
    };
    frames = await timed(() =>
      forBoth((seat, i) => {
        sockets[i].send(JSON.stringify({ type: "commitment", id: step, step, ...sealed(id, step, seat) }));
        return hearing(sockets[i], "message", isAnswer);
      }),
    );
  }
  for (const socket of sockets) socket.close(1000);
  if (!isFloor) for (const { view } of frames) assert.deepEqual(view.result, RESULT);
}

/** Speaks boardgame.io's protocol directly, since its own client would cost the load generator more. */
export async function onBoardgameIo({ server: { url } }, _, timed) {
  const { matchID } = await ask("POST", `${url}/games/joust/create`, null, { numPlayers: 2, setupData: LOADOUTS });
  const riders = [];
  for (const [i, playerName] of SEATS.entries()) {
    const playerID = String(i);
    const joined = await ask("POST", `${url}/games/joust/${matchID}/join`, null, { playerID, playerName });
    riders.push({ playerID, credentials: joined.playerCredentials });
  }
  const sockets = await forBoth(async (_, i) => {
    const socket = io(`${url}/joust`, { transports: ["websocket"], forceNew: true });
    socket.emit("sync", matchID, riders[i].playerID, riders[i].credentials, 2);
    await hearing(socket, "sync", () => true);
    return socket;
  });
  let states = [];
  for (const [ridden, moves] of PASSES.entries()) {
    states = await timed(() =>
      forBoth((seat, i) => {
        const action = { type: "MAKE_MOVE", payload: { type: "choose", args: [moves[seat]], ...riders[i] } };
        sockets[i].emit("update", action, 2 * ridden, matchID, riders[i].playerID);
        return hearing(sockets[i], "update", (_, state) => state.G.closed > ridden && state);
      }),
    );
  }
  for (const socket of sockets) socket.close();
  for (const { ctx } of states) assert.deepEqual(ctx.gameover, RESULT);
}

// An arena fight on sockets, with the delay of each input.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { diceFrom } from "../dist/rules/game/dice.js";
import { arena } from "../dist/rules/games/arena/index.js";
import { ask } from "./wire.js";

const SEATS = ["a", "b"];
const SALT = "0".repeat(32);

export async function begin(url, tokens) {
  const loadout = arena.exampleLoadout;
  const { id } = await ask("POST", `${url}/v1/matches`, tokens.a, { game: arena.id, loadout });
  await ask("POST", `${url}/v1/matches/${id}/join`, tokens.b, { loadout });
  const fighters = [];
  for (const seat of SEATS) {
    const headers = { authorization: `Bearer ${tokens[seat]}` };
    const socket = new WebSocket(`${url}/v1/matches/${id}/socket`, { headers, perMessageDeflate: false });
    await once(socket, "open");
    fighters.push({ id, seat, socket, view: null, sentAt: new Map() });
  }
  return fighters;
}

/** An input is told once its sender's view has its number, and the opponent has that version. */
export function listen(fighters, tally) {
  let untold = [];
  for (const fighter of fighters) {
    fighter.socket.on("message", (data) => {
      const now = performance.now();
      const { type, id, view } = JSON.parse(data);
      if (type === "error" && fighter.sentAt.delete(id)) tally.refused++;
      if (!view) return;
      const { seq, zeroAt } = view.step?.live ?? {};
      const before = fighter.view?.step?.live?.zeroAt;
      if (fighter.seat === "a" && before && zeroAt && zeroAt !== before) tally.pauses++;
      fighter.view = view;
      tally.views++;
      if (fighter.sentAt.has(seq)) untold.push({ version: view.version, at: fighter.sentAt.get(seq) });
      fighter.sentAt.delete(seq);
      const told = Math.min(...fighters.map((each) => each.view?.version ?? 0));
      for (const { version, at } of untold) if (version <= told) tally.delays.push(now - at);
      untold = untold.filter(({ version }) => version > told);
    });
  }
}

const anyLegalMove = (dice, legal) => (dice() < 0.2 ? "walk/toward" : legal[Math.floor(dice() * legal.length)]);

/** Sends at random moments without waiting for answers, so that a slow server is not spared any load. */
export async function fight(fighter, name, stopped, inputsPerSecond, choose = anyLegalMove) {
  const { id, seat, socket, sentAt } = fighter;
  const dice = diceFrom(name);
  const commitment = createHash("sha256").update(`tiltyard:1|${id}|1|${seat}|ready|${SALT}`).digest("hex");
  socket.send(JSON.stringify({ type: "commitment", step: 1, commitment, move: "ready", salt: SALT }));
  for (let seq = 1; !stopped.aborted && !fighter.view?.result; seq++) {
    await sleep((2000 * dice()) / inputsPerSecond);
    const { live, legal } = fighter.view?.step ?? {};
    if (!live) continue;
    const move = choose(dice, legal);
    sentAt.set(seq, performance.now());
    socket.send(JSON.stringify({ type: "input", id: seq, step: 2, seq, move }));
  }
}

export const blank = () => ({ delays: [], views: 0, refused: 0, pauses: 0 });

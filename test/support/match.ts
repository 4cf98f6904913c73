import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { createHash, randomBytes } from "node:crypto";
import { DUELIST, newPlayer, ok, openSocket } from "./runtime.ts";

/** Neither rider may shift after this, so it plays a whole pass. */
export const CHARGE = "fast/coup-fort";
/** A fresh duelist may shift after this. */
export const CAUTIOUS = "slow/port-de-lance";

export class TestMatch {
  constructor(id, players) {
    Object.assign(this, { id, players, path: `/v1/matches/${id}` });
  }

  static async start({ loadouts = { a: DUELIST, b: DUELIST }, players = undefined, ...options } = {}) {
    players ??= { a: await newPlayer("First"), b: await newPlayer("Second") };
    const { id } = await ok("POST", "/v1/matches", players.a.token, { loadout: loadouts.a, ...options });
    await ok("POST", `/v1/matches/${id}/join`, players.b.token, { loadout: loadouts.b });
    return new TestMatch(id, players);
  }

  /** Starts a match and plays step 1, which has a different time limit from the rest. */
  static async atStepTwo(options?) {
    const match = await TestMatch.start(options);
    await match.play(1, { a: CHARGE, b: CHARGE });
    return match;
  }

  get stub() {
    return env.MATCHES.get(env.MATCHES.idFromString(this.id));
  }

  sockets() {
    return runInDurableObject(this.stub, (_, ctx) => ctx.getWebSockets().length);
  }

  alarmAt() {
    return runInDurableObject(this.stub, (_, ctx) => ctx.storage.getAlarm());
  }

  view(seat?, query = "") {
    return ok("GET", this.path + query, this.players[seat]?.token);
  }

  seal(step, seat, move) {
    const salt = randomBytes(16).toString("hex");
    const commitment = createHash("sha256")
      .update(`tiltyard:1|${this.id}|${step}|${seat}|${move}|${salt}`)
      .digest("hex");
    return { commitment, move, salt };
  }

  /** The arguments of `call`, `ok` or `refused`. */
  put(step, seat, kind, body) {
    return ["PUT", `${this.path}/steps/${step}/${kind}`, this.players[seat].token, body];
  }

  escrow(step, seat, move, query = "") {
    return ok(...this.put(step, seat, `commitment${query}`, this.seal(step, seat, move)));
  }

  /** Commits without escrow, and returns the move and salt for the reveal. */
  async commit(step, seat, move) {
    const { commitment, ...opening } = this.seal(step, seat, move);
    await ok(...this.put(step, seat, "commitment", { commitment }));
    return opening;
  }

  async play(step, moves) {
    const seats = Object.keys(moves);
    if (seats.length === 1) return ok(...this.put(step, seats[0], "move", { move: moves[seats[0]] }));
    await this.escrow(step, "a", moves.a);
    return this.escrow(step, "b", moves.b);
  }

  resign(seat) {
    return ok("POST", `${this.path}/resign`, this.players[seat].token);
  }

  transcript() {
    return ok("GET", `${this.path}/transcript`);
  }

  /** Opens a socket, authenticates it if a seat is given, and reads the initial views. */
  async socket(seat?) {
    const socket = await openSocket(`${this.path}/socket`);
    await socket.next("view");
    if (seat) {
      socket.send({ type: "auth", token: this.players[seat].token });
      await socket.next("view");
    }
    return socket;
  }
}

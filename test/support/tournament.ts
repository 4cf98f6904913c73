import { runDurableObjectAlarm } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect } from "vitest";
import { TestMatch } from "./match.ts";
import { eventually, newKey, newPlayer, ok } from "./runtime.ts";

export class TestTournament {
  constructor(id, key) {
    Object.assign(this, { id, key, players: [], path: `/v1/tournaments/${id}` });
  }

  /** Creates a tournament with `size` new players, entered in seed order. */
  static async open(size = 0, { key = undefined, ...options } = {}) {
    key ??= (await newKey()).key;
    const { id } = await ok("POST", "/v1/tournaments", key, { name: "Cup", format: "single-elimination", ...options });
    const cup = new TestTournament(id, key);
    for (let n = 1; n <= size; n++) await cup.add(await newPlayer(`Rider ${n}`));
    return cup;
  }

  static async start(size, options?) {
    const cup = await TestTournament.open(size, options);
    await cup.command("start");
    return cup;
  }

  get stub() {
    return env.TOURNAMENTS.get(env.TOURNAMENTS.idFromString(this.id));
  }

  /** The arguments of `call`, `ok` or `refused`. */
  entry(body, token = this.key) {
    return ["POST", `${this.path}/entrants`, token, body];
  }

  ruling(pairingId, winner) {
    return ["PUT", `${this.path}/pairings/${pairingId}/ruling`, this.key, { winner: winner?.id ?? null }];
  }

  add(player, body = {}) {
    this.players.push(player);
    return ok(...this.entry({ player: player.id, ...body }));
  }

  command(what) {
    return ok("POST", `${this.path}/${what}`, this.key);
  }

  view(token?) {
    return ok("GET", this.path, token);
  }

  /** Waits until the view matches `shape`, and returns it. */
  reaches(shape) {
    return eventually(async () => {
      const view = await this.view();
      expect(view).toMatchObject(shape);
      return view;
    });
  }

  /** Waits until a pairing matches `shape`, and returns it. */
  pairing(id, shape = {}) {
    return eventually(async () => {
      const pairing = (await this.view()).pairings.find((each) => each.id === id);
      expect(pairing).toMatchObject(shape);
      return pairing;
    });
  }

  /** A pairing's nth match, once it is listed. */
  match(pairingId, n = 1) {
    return eventually(async () => {
      const { a, b, matchIds } = (await this.view()).pairings.find(({ id }) => id === pairingId);
      expect(matchIds.length).toBeGreaterThanOrEqual(n);
      const [first, second] = [a, b].map((id) => this.players.find((player) => player.id === id));
      return new Leg(matchIds[n - 1], { a: first, b: second });
    });
  }

  async win(pairingId, seat, n = 1) {
    const match = await (await this.match(pairingId, n)).begin();
    await match.resign(seat === "a" ? "b" : "a");
    await eventually(async () => {
      const { score } = (await this.view()).pairings.find(({ id }) => id === pairingId);
      expect(score[seat]).toBeGreaterThan(0);
    });
    return match;
  }
}

class Leg extends TestMatch {
  joining(seat, loadout?) {
    return ["POST", `${this.path}/join`, this.players[seat].token, { loadout }];
  }

  async begin() {
    for (const seat of ["a", "b"]) await ok(...this.joining(seat));
    return this;
  }

  runAlarm() {
    return runDurableObjectAlarm(this.stub);
  }

  reaches(shape) {
    return eventually(async () => expect(await this.view()).toMatchObject(shape));
  }
}

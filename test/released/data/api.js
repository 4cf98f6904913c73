// Plain HTTP, for the recorder and the test. It uses no client, so that it is the same for every release.
import { createHash, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

/** Gives the first truthy result of `probe`. */
export async function until(what, probe) {
  for (const limit = Date.now() + 20_000; Date.now() < limit; await sleep(50)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

export function seal(matchId, step, seat, move) {
  const salt = randomBytes(16).toString("hex");
  const commitment = createHash("sha256").update(`tiltyard:1|${matchId}|${step}|${seat}|${move}|${salt}`).digest("hex");
  return { commitment, move, salt };
}

export class Api {
  constructor(url) {
    this.url = url;
  }

  /** Gives `{status, text, body}`. A body that is a string is sent as it is. */
  async call(method, path, token, body, idempotencyKey) {
    const response = await fetch(this.url + path, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(idempotencyKey && { "idempotency-key": idempotencyKey }),
      },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, text, body: isJson ? JSON.parse(text) : text };
  }

  async ok(method, path, ...rest) {
    const { status, text, body } = await this.call(method, path, ...rest);
    if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${text}`);
    return body;
  }

  get(path, token) {
    return this.ok("GET", path, token);
  }

  post(path, ...rest) {
    return this.ok("POST", path, ...rest);
  }

  /** Plays turn-based steps until the match is over or `steps` are done. `tokens` has one for each human seat. */
  async play(id, tokens, { choose = (step) => step.legal.at(-1), steps = Number.POSITIVE_INFINITY } = {}) {
    const path = `/v1/matches/${id}`;
    let view = await this.get(path);
    const last = view.step?.number + steps;
    while (view.step && view.step.number < last) {
      const openings = [];
      const { number, seats, sealed } = view.step;
      for (const seat of seats.filter((each) => tokens[each])) {
        const put = (part, body) => this.ok("PUT", `${path}/steps/${number}/${part}`, tokens[seat], body);
        const move = choose((await this.get(path, tokens[seat])).step, seat);
        const { commitment, salt } = seal(id, number, seat, move);
        if (!sealed) view = await put("move", { move });
        else if (view.options.escrow) view = await put("commitment", { commitment, move, salt });
        else {
          await put("commitment", { commitment });
          openings.push(() => put("move", { move, salt }));
        }
      }
      for (const reveal of openings) view = await reveal();
    }
    return view;
  }

  /** Queues two players, and gives their match's `id` and their `tokens` by seat. */
  async pair(one, another, ticket) {
    const { id } = await this.post("/v1/tickets", one, ticket);
    await this.post("/v1/tickets?wait=10", another, ticket);
    const matchId = await until("a pairing", async () => (await this.get(`/v1/tickets/${id}?wait=5`, one)).matchId);
    const { you } = await this.get(`/v1/matches/${matchId}`, one);
    return { id: matchId, tokens: you === "a" ? { a: one, b: another } : { a: another, b: one } };
  }

  /** Has seat b resign each match of a tournament, until it is finished. `tokens` are by player id. */
  finishTournament(id, tokens) {
    return until("the tournament's end", async () => {
      const tournament = await this.get(`/v1/tournaments/${id}`);
      for (const { a, b, matchIds } of tournament.pairings.filter(({ status }) => status === "playing")) {
        const path = `/v1/matches/${matchIds.at(-1)}`;
        if (matchIds.length === 0 || !["open", "active"].includes((await this.get(path)).status)) continue;
        for (const player of [a, b]) await this.post(`${path}/join`, tokens[player], {});
        await this.post(`${path}/resign`, tokens[b]);
      }
      return tournament.status === "finished" && tournament;
    });
  }
}

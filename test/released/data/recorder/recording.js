import { Api } from "../api.js";

/** Wording, and lists of what the server offers: a later release may change these. */
const FREE = ["now", "detail", "title", "requestId", "tip", "names", "bots", "exampleLoadout", "lastUsedAt"];
/** A server that finds a deadline long past extends it, which changes these in an unfinished match. */
export const CLOCK_FIELDS = ["version", "deadline", "deadlines", "joinBy"];

function without(fields, body) {
  return JSON.parse(JSON.stringify(body, (key, value) => (fields.includes(key) ? undefined : value)));
}

/** An API that keeps what the test needs. Callers are named, since a token does not last and must be fetched anew. */
export class Recording extends Api {
  /** The credential of each caller now. */
  tokens = {};
  /** What goes into the replies file. */
  saved = { players: {}, keys: {}, refused: {}, over: {}, unfinished: {}, reads: [], repeats: {} };

  signedIn(name, { player, token, refreshToken }) {
    this.saved.players[name] = { id: player.id, refreshToken };
    this.tokens[name] = token;
  }

  async signUp(name, more) {
    this.signedIn(name, await this.post("/v1/players", null, { name, ...more }));
  }

  idOf(name) {
    return this.saved.players[name].id;
  }

  /** `{a: "Roland"}` becomes `{a: Roland's token}`. */
  tokensOf(seats) {
    return Object.fromEntries(Object.entries(seats).map(([seat, name]) => [seat, this.tokens[name]]));
  }

  /** Saves a reply, to which a later release may only add fields. */
  async read(topic, path, as = null, free = []) {
    const { status, body } = await this.call("GET", path, this.tokens[as]);
    this.saved.reads.push({ topic, path, as, status, body: without([...FREE, ...free], body) });
  }

  /** Makes something with an Idempotency-Key, and saves the request for the test to repeat. */
  async create(name, path, as, body) {
    const key = `first ${name}`.replaceAll(" ", "-");
    const reply = await this.post(path, this.tokens[as], body, key);
    this.saved.repeats[name] = { path, as, body, key, id: reply.id };
    return reply;
  }
}

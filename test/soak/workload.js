import { memoryStore, Tiltyard } from "../../dist/client/index.js";
import { SHORT_RULESETS } from "./games.js";
import { setUpLadders } from "./ladder-scenarios.js";
import { QUOTA_PLAYER } from "./network.js";
import { fillQuota, SCENARIOS } from "./scenarios.js";

const PLAYERS = 32;
/** So many of them have a webhook of their own. The operator's gets every event. */
const PLAYERS_WITH_WEBHOOKS = 3;
/** For every second webhook. */
const BATCH_SIZE = 10;
/** More than one, so that there are several lobbies and indexers. */
const REGIONS = ["weur", "enam", "oc"];

/** The players and keys that use the server, each through the public client. */
export class Workload {
  /** By game: what the organizer puts in a request for a short match. */
  shortTerms = { joust: { game: "joust" } };
  /** What went wrong in a scenario, which no fault excuses. */
  errors = [];
  /** The latest time that a client has seen. The server's clock may be virtual. */
  serverTime = 0;
  #hooks = [];
  #turns = new Map();

  /** `shortSeconds` is the clock of a match in which somebody is going to stay away. */
  constructor({ url, operatorKey }, network, random, shortSeconds) {
    Object.assign(this, { url, network, random, shortSeconds });
    this.operator = { who: "operator", key: operatorKey };
  }

  /** A client for one scenario, so that its requests are numbered apart from the same client's others. */
  client({ who, store, key }, scenario, socket) {
    const fetch = this.network.fetchFor(who, `${scenario}/${who}`, socket);
    return new Tiltyard({ url: this.url, store, key, fetch, retryForMs: 120_000 });
  }

  /** For the operator's routes that the client has no method for. It retries as any other call does. */
  operate(scenario, method, path, options) {
    return this.client(this.operator, scenario).session.request(method, path, options);
  }

  /** Gives the list's items in turn, so that even a short run has them all. */
  nextOf(list) {
    const turn = this.#turns.get(list) ?? 0;
    this.#turns.set(list, turn + 1);
    return list[turn % list.length];
  }

  async signUp(who) {
    const player = { who, store: memoryStore() };
    const { id, createdAt } = await this.client(player, "sign up").signUp({
      name: who,
      region: this.random.pick(who, REGIONS),
    });
    this.serverTime = Math.max(this.serverTime, Date.parse(createdAt));
    return { ...player, id };
  }

  async setUp(receiverHost) {
    this.players = await Promise.all(Array.from({ length: PLAYERS }, (_, i) => this.signUp(`player-${i}`)));
    this.quotaPlayer = await this.signUp(QUOTA_PLAYER);
    const scopes = ["matches", "tournaments"];
    const { key } = await this.client(this.operator, "key").keys.create({ name: "Organizer", scopes });
    this.organizer = { who: "organizer", key };
    for (const [game, ruleset] of Object.entries(SHORT_RULESETS)) {
      const { id } = await this.client(this.organizer, `${game} ruleset`).storeRuleset(ruleset);
      this.shortTerms[game] = { game, ruleset: id };
    }
    await setUpLadders(this);
    this.#hooks = await Promise.all(
      [this.operator, ...this.players.slice(0, PLAYERS_WITH_WEBHOOKS)].map(async (owner, i) => {
        const { webhooks } = this.client(owner, "webhook");
        return {
          webhooks,
          ...(await webhooks.create({
            url: `http://${receiverHost}/${owner.who}`,
            ...(i % 2 === 1 && { batchSize: BATCH_SIZE }),
          })),
        };
      }),
    );
  }

  /** Runs scenarios 0, 1, 2…, so many at once, until it is enough. */
  async play(atOnce, isEnough) {
    let next = 0;
    const run = (scenario, name) => scenario(this, name).catch((error) => this.noteError(name, error));
    const worker = async () => {
      while (!isEnough() && this.errors.length === 0) {
        const number = next++;
        const scenario = SCENARIOS[number % SCENARIOS.length];
        await run(scenario, `${scenario.name} ${number}`);
      }
    };
    await Promise.all([run(fillQuota, "quota"), ...Array.from({ length: atOnce }, worker)]);
    await this.network.drain();
  }

  noteError(scenario, error) {
    this.errors.push(`${scenario}: ${error.code ?? ""} ${error.message} ${error.cause?.message ?? ""}`);
  }

  async backlog() {
    const hooks = await Promise.all(this.#hooks.map(({ webhooks, id }) => webhooks.get(id)));
    return hooks.reduce((sum, { backlog }) => sum + backlog, 0);
  }
}

import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Cause } from "./cause.js";
import { SocketTransport } from "./socket.js";

/** Holds are cut to this, so that a run never idles for long. */
const LONGEST_WAIT_SECONDS = 1;
/** This player only fills a quota, with matches that do not count towards the size of a run. */
export const QUOTA_PLAYER = "quota-player";
const ID = /[\w-]*[0-9a-f]{16,}[\w-]*/g;

/** What lies between the clients and the server. It loses and repeats requests, and logs the replies. */
export class Network {
  /** Each reply that reached a client, as `{who, transport, method, path, key, sent, status, text}`. */
  replyLog = [];
  matchIds = new Set();
  #agent = new Agent({ keepAlive: true, timeout: 4000 });
  #unawaited = new Set();

  constructor(faults) {
    this.faults = faults;
  }

  /**
   * A `fetch` for one client. Its requests are named after `name`, their routes and how often each has been tried.
   * With a `socket` from `socketFor`, moves and waits go by that.
   */
  fetchFor(who, name, socket) {
    const cause = new Cause(name);
    return async (address, init) => {
      const url = new URL(address);
      const bySocket = socket && SocketTransport.carries(url, init.method);
      const { status, type, text } = await (bySocket
        ? socket.request(url, init)
        : this.#request(who, cause, url, init));
      // Retry-After is in the server's seconds, which may be virtual. The client's own backoff is enough.
      if (status === 503 || (status === 429 && JSON.parse(text).code === "rate_limited")) throw new Error(text);
      return { status, headers: new Map([["content-type", type]]), text: async () => text };
    };
  }

  socketFor(who, name) {
    const record = (method, pathname, body, reply) =>
      this.#record(who, { pathname }, { method, body }, reply, "socket");
    return new SocketTransport(this.faults, name, record);
  }

  async #request(who, cause, url, init) {
    const { faults } = this;
    if (url.searchParams.get("wait") > LONGEST_WAIT_SECONDS) url.searchParams.set("wait", LONGEST_WAIT_SECONDS);
    const name = cause.next(`${init.method} ${url.pathname.replaceAll(ID, "-")}`);
    const send = (copy, signal) => this.#send(url, { ...init, signal }, name + copy);
    const record = (reply) => this.#record(who, url, init, reply, "HTTP");

    if (faults.inject("request lost", name)) throw new Error("The request was lost.");
    if (faults.inject("request duplicated", name)) this.#track(send("/copy").then(record));
    const reply = await send("", init.signal);
    if (faults.inject("request repeated out of order", name)) {
      const delay = sleep(faults.random.between(`${name}/ms`, 20, 1000));
      this.#track(delay.then(() => send("/late copy")).then(record));
    }
    if (faults.inject("reply to a client lost", name)) throw new Error("The reply was lost.");
    record(reply);
    return reply;
  }

  /** Waits for the copies that no client is waiting for. */
  async drain() {
    await Promise.all(this.#unawaited);
  }

  close() {
    this.#agent.destroy();
  }

  #track(work) {
    const done = work.catch(() => undefined).then(() => this.#unawaited.delete(done));
    this.#unawaited.add(done);
  }

  #record(who, { pathname: path }, { method, headers, body: sent }, { status, text }, transport) {
    this.replyLog.push({ who, transport, method, path, key: headers?.["idempotency-key"], sent, status, text });
    if (status < 300 && path.startsWith("/v1/matches") && who !== QUOTA_PLAYER)
      this.matchIds.add(path.split("/")[3] ?? JSON.parse(text).id);
  }

  /** By node:http, which takes a fraction of the processor time that `fetch` does. */
  #send(url, { method, headers, body, signal }, name) {
    return new Promise((resolve, reject) => {
      const options = { method, headers: { ...headers, "x-soak-cause": name }, signal, agent: this.#agent };
      const sending = request(url, options, (response) => {
        let text = "";
        response.setEncoding("utf8").on("error", reject);
        response.on("data", (chunk) => {
          text += chunk;
        });
        response.on("end", () =>
          resolve({ status: response.statusCode, type: response.headers["content-type"], text }),
        );
      });
      sending.on("error", reject).end(body);
    });
  }
}

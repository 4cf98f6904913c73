// The public client sends only live inputs as frames. This carries all of its moves and waits on a match's socket.
import { EventEmitter, once } from "node:events";
import WebSocket from "ws";
import { Cause } from "./cause.js";

const MOVE = /^(\/v1\/matches\/\w+)\/steps\/(\d+)\/(commitment|move|inputs)(?:\/(\d+))?$/;
const READ = /^\/v1\/matches\/\w+$/;

const asReply = (status, body) => ({ status, type: "application/json", text: JSON.stringify(body) });
const needsPlayer = ({ step, result, abortReason }) => step?.todo || result || abortReason;

/** One connection, for one seat. It is not used again after a drop. */
class Connection extends EventEmitter {
  view = null;
  isOpen = true;
  #socket;
  #answers = new Map();
  #sent = 0;

  constructor(url, name, onView) {
    super();
    this.#socket = new WebSocket(url, { headers: { "x-soak-cause": name }, perMessageDeflate: false });
    this.#socket.on("open", () => this.emit("change"));
    this.#socket.on("error", () => this.drop()).on("close", () => this.drop());
    this.#socket.on("message", (data) => {
      const frame = JSON.parse(data);
      if (frame.type !== "view") this.#answers.set(frame.id, frame);
      // Until its auth is accepted, a seat is sent what a spectator sees.
      else if (frame.view.you) {
        this.view = frame.view;
        onView(frame.view);
      }
      // The token has expired, and the next connection brings a new one.
      if (frame.id === null) this.drop();
      this.emit("change");
    });
  }

  /** Throws if the connection drops first. */
  async until(test, signal) {
    while (!test()) {
      if (!this.isOpen) throw new Error("The socket dropped.");
      await once(this, "change", { signal });
    }
  }

  async send(frame, signal) {
    await this.until(() => this.#socket.readyState === WebSocket.OPEN, signal);
    const id = ++this.#sent;
    this.#socket.send(JSON.stringify({ ...frame, id }));
    return id;
  }

  /** Returns the problem, or undefined for an ack. */
  async ask(frame, signal) {
    const id = await this.send(frame, signal);
    await this.until(() => this.#answers.has(id), signal);
    return this.#answers.get(id).problem;
  }

  drop() {
    this.isOpen = false;
    this.#socket.terminate();
    this.emit("change");
  }
}

/** One seat's requests as frames. After a drop the client's own retry connects again and repeats the move. */
export class SocketTransport {
  #connection;
  #cause;

  /** `record(method, path, sent, reply)` adds to the log of replies. */
  constructor(faults, name, record) {
    Object.assign(this, { faults, record });
    this.#cause = new Cause(name);
  }

  static carries(url, method) {
    return method === "GET" ? READ.test(url.pathname) && url.searchParams.has("wait") : MOVE.test(url.pathname);
  }

  async request(url, { method, headers, body, signal }) {
    const [, path = url.pathname, step, kind, seq] = MOVE.exec(url.pathname) ?? [];
    let problem = this.#connection?.isOpen ? undefined : await this.#connect(url, path, headers, signal);
    const connection = this.#connection;
    if (!problem && kind) {
      const type = kind === "inputs" ? "input" : kind;
      const frame = { type, step: Number(step), ...(seq && { seq: Number(seq) }), ...JSON.parse(body) };
      problem = await this.#submit(connection, frame, signal);
    } else if (!problem) {
      // There is no falling back on HTTP, so a view that never comes leaves the seat stuck.
      const held = AbortSignal.timeout(Math.round(1000 * url.searchParams.get("wait")));
      await connection
        .until(() => needsPlayer(connection.view), held)
        .catch((error) => held.aborted || Promise.reject(error));
    }
    if (problem?.status === 401) connection.drop();
    const reply = problem ? asReply(problem.status, problem) : asReply(200, connection.view);
    if (kind || problem) this.record(method, url.pathname, body, reply);
    return reply;
  }

  close() {
    this.#connection?.drop();
  }

  async #connect({ host }, path, { authorization }, signal) {
    const onView = (view) => this.record("GET", path, undefined, asReply(200, view));
    const connection = new Connection(`ws://${host}${path}/socket`, this.#cause.next("socket"), onView);
    this.#connection = connection;
    try {
      const problem = await connection.ask({ type: "auth", token: authorization.replace("Bearer ", "") }, signal);
      if (problem) connection.drop();
      return problem;
    } catch (error) {
      connection.drop();
      throw error;
    }
  }

  async #submit(connection, frame, signal) {
    const name = this.#cause.next(frame.type);
    if (this.faults.inject("socket dropped before a frame", name)) connection.drop();
    if (this.faults.inject("frame duplicated", name)) await connection.send(frame, signal);
    const problem = await connection.ask(frame, signal);
    if (!this.faults.inject("socket dropped before an ack", name)) return problem;
    connection.drop();
    throw new Error("The ack was lost.");
  }
}

// The least that a durable match server can do: take each request, write one row for it, and say so.
import { DurableObject } from "cloudflare:workers";

export class Floor extends DurableObject {
  #made = false;

  write(text) {
    const { sql } = this.ctx.storage;
    if (!this.#made) sql.exec("CREATE TABLE IF NOT EXISTS log (n INTEGER PRIMARY KEY, body TEXT NOT NULL)");
    this.#made = true;
    sql.exec("INSERT INTO log (body) VALUES (?)", text);
  }

  fetch() {
    const { 0: client, 1: server } = new WebSocketPair();
    this.ctx.acceptWebSocket(server);
    return new Response(null, { status: 101, webSocket: client });
  }

  webSocketMessage(socket, message) {
    this.write(message);
    socket.send('{"type":"ack"}');
  }

  webSocketClose(socket) {
    socket.close(1000);
  }
}

export default {
  async fetch(request, { FLOOR }) {
    const [, , , named] = new URL(request.url).pathname.split("/");
    const id = named ? FLOOR.idFromString(named) : FLOOR.newUniqueId();
    if (request.headers.get("upgrade")) return FLOOR.get(id).fetch(request);
    await FLOOR.get(id).write(await request.text());
    return Response.json({ id: id.toString() });
  },
};

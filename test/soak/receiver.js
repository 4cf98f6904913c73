import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Cause } from "./cause.js";

/** Every webhook's receiver, on loopback, each at a path of its own. `isDown(path)` says which are down just now. */
export async function startReceiver(faults, isDown) {
  /** Only those answered with a 2xx: any other has to come again. */
  const deliveries = [];
  const cause = new Cause("receiver");
  const server = createServer(async (request, response) => {
    const { url: path, headers } = request;
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const { type, data } = JSON.parse(body);
    const name = cause.next(`${path}/${type}/${data.sequence}`);
    if (isDown(path)) {
      faults.count("receiver down");
      if (faults.random.fraction(name) < 0.5) response.destroy();
      else response.writeHead(503, { "retry-after": "3" }).end();
    } else if (faults.inject("receiver's reply lost", name)) {
      response.destroy();
    } else {
      deliveries.push({ path, headers, body });
      response.writeHead(204).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { host: `127.0.0.1:${server.address().port}`, deliveries, stop };
}

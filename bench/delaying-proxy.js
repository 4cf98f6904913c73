// A TCP proxy on loopback that adds a fixed round trip, half in each direction.
import { once } from "node:events";
import { connect, createServer } from "node:net";

function forward(from, to, ms) {
  from.setNoDelay(true);
  from.on("data", (chunk) => setTimeout(() => to.write(chunk), ms));
  from.on("close", () => setTimeout(() => to.destroy(), ms + 1));
  from.on("error", () => to.destroy());
}

/** Resolves with the proxy's address. It does not keep the process running. */
export async function delayingProxy(serverUrl, roundTripMs) {
  const proxy = createServer((client) => {
    const server = connect(Number(new URL(serverUrl).port), "127.0.0.1");
    forward(client, server, roundTripMs / 2);
    forward(server, client, roundTripMs / 2);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${proxy.address().port}`;
}

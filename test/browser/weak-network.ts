import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/**
 * A relay on loopback to the test's server. It fails as a phone's network does: bytes vanish, nothing is closed, and a
 * connection that has lost some never carries more.
 */
export async function startWeakNetwork(serverUrl) {
  const links = new Set<{ dead: boolean; isWebSocket: boolean; ends: { destroy(): void }[] }>();
  let losesBytes = (_bytes) => false;

  const relay = createServer((near) => {
    const far = connect(Number(new URL(serverUrl).port), "127.0.0.1");
    const link = { dead: false, isWebSocket: false, ends: [near, far] };
    links.add(link);
    for (const [from, to] of [link.ends, [far, near]]) {
      from.on("data", (bytes) => {
        link.isWebSocket ||= bytes.includes("Upgrade: websocket");
        link.dead ||= losesBytes(bytes);
        if (!link.dead) to.write(bytes);
      });
      from.on("close", () => link.dead || to.end()).on("error", () => undefined);
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    relay.close();
    for (const { ends } of links) for (const end of ends) end.destroy();
  });

  return {
    url: `http://127.0.0.1:${relay.address().port}`,
    stall() {
      losesBytes = () => true;
    },
    recover() {
      losesBytes = () => false;
    },
    /** Loses the next request or reply that holds this text, and nothing else. */
    loseNext(text) {
      losesBytes = (bytes) => {
        if (bytes.includes(text)) losesBytes = () => false;
        return bytes.includes(text);
      };
    },
    loseWebSockets() {
      for (const link of links) link.dead ||= link.isWebSocket;
    },
  };
}

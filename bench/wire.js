// The lightest clients that Node has, so that the load generator is not what is measured.
import { Agent, request } from "node:http";

// Closed before the server would close it, or a request could be sent down a dying connection.
const agent = new Agent({ keepAlive: true, maxFreeSockets: 4096, timeout: 2000 });

/** Gives `{status, headers, text}`. */
export function exchange(method, url, token, body) {
  const payload = body === undefined ? "" : JSON.stringify(body);
  const headers = {
    "content-type": "application/json",
    "content-length": Buffer.byteLength(payload),
    ...(token && { authorization: `Bearer ${token}` }),
  };
  return new Promise((resolve, reject) => {
    request(url, { method, headers, agent }, (response) => {
      let text = "";
      response.setEncoding("utf8").on("error", reject);
      response.on("data", (chunk) => {
        text += chunk;
      });
      response.on("end", () => resolve({ status: response.statusCode, headers: response.headers, text }));
    })
      .on("error", reject)
      .end(payload);
  });
}

export async function ask(...args) {
  const { status, text } = await exchange(...args);
  if (status >= 300) throw new Error(`${args[0]} ${args[1]} got ${status}: ${text}`);
  return JSON.parse(text);
}

/** Runs `each` that many times, `width` at once, and tells it which of the lanes it is in. */
export async function inLanes(width, count, each) {
  let begun = 0;
  await Promise.all(
    Array.from({ length: width }, async (_, lane) => {
      while (begun++ < count) await each(lane);
    }),
  );
}

export function dropConnections() {
  agent.destroy();
}

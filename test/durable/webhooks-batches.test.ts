import { beforeEach, expect, test } from "vitest";
import { LIMITS } from "../../src/api/limits.ts";
import { TestMatch } from "../support/match.ts";
import { idsIn, messages, newEndpoint, newReceiver, soon, verified } from "../support/receiver.ts";
import { checks, newKey, OPERATOR, ok, refused, stopClock } from "../support/runtime.ts";

let clock = null;
let key = null;

beforeEach(async () => {
  clock = stopClock();
  ({ key } = await newKey());
});

const drained = (endpoint) => soon(async () => expect((await endpoint.read()).backlog).toBe(0));
const sizes = (endpoint) => endpoint.requests.map((request) => idsIn(request).length);
const schemaOf = (type) => checks.document.webhooks[type].post.requestBody.content["application/json"].schema;

test("a batch is signed, fits the OpenAPI document, and holds the ids and events that are otherwise sent alone", async () => {
  const [batched, single] = [await newEndpoint(OPERATOR, { batchSize: 50 }), await newEndpoint(OPERATOR)];
  await (await TestMatch.atStepTwo()).resign("a");
  const { length } = await single.waitForEvent("match.finished");
  await soon(() => expect(batched.ids()).toHaveLength(length));
  const batches = batched.requests.map((request) => verified(batched.secret, request));
  for (const batch of batches) checks.fits(schemaOf("webhook.batch"), batch, "A batch");
  expect(batches.length).toBeLessThan(length);
  expect(batches.flatMap(({ data }) => data.events)).toEqual(
    single.requests.map(({ headers, event }) => ({ id: headers["webhook-id"], ...event })),
  );
  expect((await batched.deliveries()).map(({ id }) => id).reverse()).toEqual(single.ids());
});

test("a lone event goes at once, the next ones gather behind it, and full batches use up to six connections", async () => {
  const endpoint = await newEndpoint(key, { batchSize: 10 });
  endpoint.hangs = true;
  await endpoint.test();
  for (let i = 0; i < 3; i++) await endpoint.send(messages(3, i * 3));
  expect(sizes(endpoint)).toEqual([1]);
  await endpoint.send(messages(66, 9));
  expect(sizes(endpoint)).toEqual([1, 10, 10, 10, 10, 10]);
  endpoint.hangs = false;
  await drained(endpoint);
  expect([sizes(endpoint).slice(6), new Set(endpoint.ids()).size]).toEqual([[10, 10, 5], 76]);
});

test("a body stays within its limit in bytes, unless one event alone is larger", async () => {
  const endpoint = await newEndpoint(key, { batchSize: 100 });
  await endpoint.change({ status: "paused" });
  await endpoint.send(messages(20, 0, { filler: "€".repeat(3300) }));
  await endpoint.send(messages(1, 20, { filler: "x".repeat(150_000) }));
  await endpoint.send(messages(1, 21));
  await endpoint.change({ status: "active" });
  await drained(endpoint);
  expect(sizes(endpoint)).toEqual([9, 9, 2, 1, 1]);
  const isTooLarge = ({ body }) => new TextEncoder().encode(body).length > LIMITS.webhookBatchBytes;
  expect(endpoint.requests.filter(isTooLarge).map(idsIn)).toEqual([["msg_20"]]);
});

test("a failed batch is retried with the same id and body, and one of its events can be replayed", async () => {
  const endpoint = await newEndpoint(key, { batchSize: 5, answer: () => ({ status: 500 }) });
  await endpoint.send(messages(3));
  await endpoint.attempted(1);
  endpoint.answer = () => ({});
  clock.pass(5);
  await endpoint.runAlarm();
  await drained(endpoint);
  const attempts = [{ status: 500 }, { status: 204 }];
  expect(await endpoint.deliveries()).toMatchObject(Array(3).fill({ status: "delivered", attempts }));
  await ok("POST", `${endpoint.path}/deliveries/msg_1/replay`, key);
  await drained(endpoint);
  const [first, retry, replay] = endpoint.requests;
  expect([retry.headers["webhook-id"], retry.body]).toEqual([first.headers["webhook-id"], first.body]);
  expect(replay.event.data.events).toEqual([first.event.data.events[1]]);
  expect(replay.headers["webhook-id"]).not.toBe(first.headers["webhook-id"]);
});

test("batches are off by default, can be turned on and off, and a bad size is refused", async () => {
  const endpoint = await newEndpoint(key);
  expect(await endpoint.read()).not.toHaveProperty("batchSize");
  expect(await endpoint.change({ batchSize: 2 })).toMatchObject({ batchSize: 2 });
  expect(await endpoint.change({ status: "active" })).toMatchObject({ batchSize: 2 });
  await endpoint.test();
  expect(await endpoint.change({ batchSize: null })).not.toHaveProperty("batchSize");
  await endpoint.test();
  expect((await endpoint.waitForEvent("webhook.test")).map(({ type }) => type)).toEqual([
    "webhook.batch",
    "webhook.test",
  ]);
  for (const batchSize of [0, 1, 2.5, 101, "10"]) {
    const body = { url: newReceiver().url, batchSize };
    const { errors } = await refused(422, "invalid_request", "POST", "/v1/webhooks", key, body);
    expect(errors).toMatchObject([{ path: "batchSize" }]);
  }
});

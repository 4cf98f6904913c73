import { until } from "../api.js";
import { start } from "./matches.js";

/** Nothing can listen on port 0, so even a server that forgot the pause would reach nobody. */
const NOWHERE = "http://127.0.0.1:0/";
const EVENTS = ["pass.resolved", "match.finished", "match.aborted", "pairing.finished", "tournament.finished"];

const change = (api, body) => api.ok("PATCH", `/v1/webhooks/${api.saved.webhook.id}`, api.tokens.studio, body);
const deliveries = async (api, id, status) =>
  (await api.get(`/v1/webhooks/${id}/deliveries?limit=200&status=${status}`, api.tokens.studio)).items;

export async function makeWebhook(api, receiver) {
  const { id, secret } = await api.create("webhook", "/v1/webhooks", "studio", { url: NOWHERE, events: EVENTS });
  api.saved.webhook = { id, secret };
  await change(api, { url: `${receiver.url}/past` });
}

export async function deliverAndPause(api, receiver) {
  const { webhook } = api.saved;
  await api.post(`/v1/webhooks/${webhook.id}/test`, api.tokens.studio);
  for (const name of ["Gradasso", "Sacripante"]) await api.signUp(name);
  const { id } = await start(api, "classic", { a: "Gradasso", b: "Sacripante" });
  await api.post(`/v1/matches/${id}/resign`, api.tokens.Gradasso);
  await until("the deliveries", async () => (await deliveries(api, webhook.id, "delivered")).length === 2);
  webhook.delivered = bodiesAt(receiver, "/past");
  await change(api, { status: "paused", url: NOWHERE });
}

function bodiesAt({ received }, path) {
  const requests = received.filter((request) => request.path === path);
  return Object.fromEntries(requests.map(({ headers, body }) => [headers["webhook-id"], body]));
}

/** No route shows a delivery's body, so a second endpoint hears what the paused one queues during `work`. */
export async function withBacklog(api, receiver, work) {
  const { webhook } = api.saved;
  const twin = await api.post("/v1/webhooks", api.tokens.studio, { url: `${receiver.url}/twin`, events: EVENTS });
  await work();
  webhook.backlog = await until("the backlog", async () => {
    const pending = await deliveries(api, webhook.id, "pending");
    const heard = bodiesAt(receiver, "/twin");
    const queued = Object.fromEntries(pending.map(({ id }) => [id, heard[id]]));
    return Object.values(queued).every(Boolean) && queued;
  });
  await api.ok("DELETE", `/v1/webhooks/${twin.id}`, api.tokens.studio);
}

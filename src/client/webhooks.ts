import type { Page, Paging } from "../api/common.ts";
import type { Delivery, NewWebhook, Webhook, WebhookChange, WebhookRequest } from "../api/webhooks.ts";
import { path } from "./http.ts";
import type { Session } from "./session.ts";

/** `tiltyard.webhooks`: the caller's own endpoints. */
export class Webhooks {
  constructor(private readonly session: Session) {}

  /** Registers an endpoint. With a `batchSize`, every request that it receives is a `WebhookBatch`. */
  create(webhook: WebhookRequest): Promise<NewWebhook> {
    return this.session.request("POST", "/v1/webhooks", { body: webhook, creates: true });
  }

  list(query: Paging = {}): Promise<Page<Webhook>> {
    return this.session.request("GET", "/v1/webhooks", { query });
  }

  get(id: string): Promise<Webhook> {
    return this.session.request("GET", path`/v1/webhooks/${id}`);
  }

  /** Pauses or resumes an endpoint, or changes its URL or batch size. */
  change(id: string, change: WebhookChange): Promise<Webhook> {
    return this.session.request("PATCH", path`/v1/webhooks/${id}`, { body: change });
  }

  delete(id: string): Promise<void> {
    return this.session.request("DELETE", path`/v1/webhooks/${id}`);
  }

  rotate(id: string, body: { overlapSeconds?: number } = {}): Promise<NewWebhook> {
    return this.session.request("POST", path`/v1/webhooks/${id}/rotate`, { body, creates: true });
  }

  test(id: string): Promise<Delivery> {
    return this.session.request("POST", path`/v1/webhooks/${id}/test`, { creates: true });
  }

  deliveries(id: string, query: Paging & { status?: Delivery["status"] } = {}): Promise<Page<Delivery>> {
    return this.session.request("GET", path`/v1/webhooks/${id}/deliveries`, { query });
  }

  replay(id: string, deliveryId: string): Promise<Delivery> {
    return this.session.request("POST", path`/v1/webhooks/${id}/deliveries/${deliveryId}/replay`);
  }
}

import type { Page, Paging } from "../api/common.ts";
import type { ApiKey, KeyRequest, NewApiKey } from "../api/keys.ts";
import { path } from "./http.ts";
import type { Session } from "./session.ts";

/** `tiltyard.keys`, for a client that has the operator key. */
export class Keys {
  constructor(private readonly session: Session) {}

  create(key: KeyRequest): Promise<NewApiKey> {
    return this.session.request("POST", "/v1/keys", { body: key, creates: true });
  }

  list(query: Paging = {}): Promise<Page<ApiKey>> {
    return this.session.request("GET", "/v1/keys", { query });
  }

  /** The old secret stays valid for `overlapSeconds`, by default a day. */
  rotate(id: string, body: { overlapSeconds?: number } = {}): Promise<NewApiKey> {
    return this.session.request("POST", path`/v1/keys/${id}/rotate`, { body, creates: true });
  }

  revoke(id: string): Promise<void> {
    return this.session.request("DELETE", path`/v1/keys/${id}`);
  }
}

import type { Refusal } from "../../api/problems.ts";

export const NO_WEBHOOK: Refusal = { code: "not_found", detail: "There is no webhook with that id." };

export const NO_DELIVERY: Refusal = {
  code: "not_found",
  detail: "There is no delivery with that id, or it is no longer kept.",
};

export const NOT_YOURS: Refusal = { code: "forbidden", detail: "That webhook is somebody else's." };

export const NOT_FOR_PLAYERS: Refusal = {
  code: "forbidden",
  detail: "On this server only API keys and the operator may use webhooks.",
};

export const DISABLED: Refusal = {
  code: "wrong_status",
  detail: 'The webhook is disabled. Set its status to "active" first.',
};

export const BACKLOG_FULL: Refusal = {
  code: "quota_exceeded",
  detail: "The backlog is full. Try again when it has drained.",
  retryAfter: 60,
};

export const BEING_DELETED: Refusal = {
  code: "idempotency_key_reused",
  detail: "That Idempotency-Key made a webhook that is still being deleted. Use a new key.",
};

// Where a push may be sent. These functions check only text, and make no request.

/** Chrome and its relatives, Firefox, Safari, and Edge on Windows. Their subdomains count too. */
const PUSH_SERVICES = ["fcm.googleapis.com", "push.services.mozilla.com", "push.apple.com", "notify.windows.com"];
const GOOGLE = { token: "https://oauth2.googleapis.com/token", fcm: "https://fcm.googleapis.com" };
const GOOGLE_TOKEN_URLS = [GOOGLE.token, "https://accounts.google.com/o/oauth2/token"];

/** The Worker's types do not declare `URL.canParse`. */
export function isUrl(text: string): boolean {
  try {
    new URL(text);
    return true;
  } catch {
    return false;
  }
}

function isLoopback(text: string): boolean {
  if (!isUrl(text)) return false;
  const { protocol, hostname } = new URL(text);
  return ["http:", "https:"].includes(protocol) && ["127.0.0.1", "localhost"].includes(hostname);
}

/** Returns why a Web Push subscription may not have this endpoint, or null if it may. */
export function whyEndpointIsRefused(text: string, isLocalServer: boolean): string | null {
  if (!isUrl(text)) return "Not a URL. Give the endpoint of the browser's subscription";
  const { protocol, username, password, hostname, port } = new URL(text);
  if (username || password) return "Must not hold a name or password";
  if (isLocalServer && isLoopback(text)) return null;
  if (protocol !== "https:") return "Must be https";
  if (port) return "Must not name a port";
  const isKnown = PUSH_SERVICES.some((host) => hostname === host || hostname.endsWith(`.${host}`));
  return isKnown ? null : `Must belong to a known push service: ${PUSH_SERVICES.join(", ")}`;
}

export function isAllowedTokenUrl(text: string): boolean {
  return GOOGLE_TOKEN_URLS.includes(text) || isLoopback(text);
}

/** On a local server, a service account with a loopback `token_uri` sends both requests to that stand-in. */
export function fcmUrls(
  { project_id, token_uri = "" }: { project_id: string; token_uri?: string },
  isLocalServer: boolean,
): { token: string; send: string } {
  const { token, fcm } =
    isLocalServer && isLoopback(token_uri) ? { token: token_uri, fcm: new URL(token_uri).origin } : GOOGLE;
  return { token, send: `${fcm}/v1/projects/${encodeURIComponent(project_id)}/messages:send` };
}

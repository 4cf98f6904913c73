/** Domain endings that are used only in private networks. */
const PRIVATE_ENDINGS = [
  "localhost",
  "local",
  "localdomain",
  "internal",
  "intranet",
  "lan",
  "home",
  "corp",
  "arpa",
  "onion",
];
const LOOPBACK = ["127.0.0.1", "localhost"];

const withoutTrailingDots = (hostname: string) => hostname.replace(/\.+$/, "");

/** Uses the same parser as fetch. zod's URL check trims some spaces that this parser refuses. */
function parsed(text: string): URL | null {
  try {
    return new URL(text);
  } catch {
    return null;
  }
}

/**
 * Returns why a webhook may not use this URL, or null if it may. It checks only the text, with no DNS lookup. The URL
 * parser has already normalized every spelling of an IP address (decimal, octal, hex, short).
 */
export function whyAddressIsRefused(text: string, server: { local: boolean; hostname: string }): string | null {
  const url = parsed(text);
  if (!url) return "Not a URL. Give one such as https://example.com/tiltyard";
  const { protocol, username, password, hostname } = url;
  const host = withoutTrailingDots(hostname);
  if (username || password) return "Must not hold a name or password: check the signature instead";
  if (server.local && LOOPBACK.includes(host) && (protocol === "http:" || protocol === "https:")) return null;
  if (protocol !== "https:") return server.local ? "Must be https, or http to 127.0.0.1 or localhost" : "Must be https";
  if (host.startsWith("[") || /^[\d.]+$/.test(host)) return "Must name a host, not an IP address";
  if (!host.includes(".") || PRIVATE_ENDINGS.some((ending) => host.endsWith(`.${ending}`)))
    return "Must name a public host";
  return host === withoutTrailingDots(server.hostname) ? "Must not be this server" : null;
}

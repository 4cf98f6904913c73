// A 32-bit hash of JSON-like data that ignores the order of keys. Recordings hold its results, so it can never change.
// The tests hash some 100,000 views, and SHA-256 of sorted JSON was too slow for that.

/** MurmurHash3's finalizer, over a running hash and one more number. */
export function mix(hash, number) {
  let x = (Math.imul(hash, 0x9e3779b1) + number + 1) | 0;
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return x ^ (x >>> 16);
}

const texts = new Map();

function hashText(text) {
  let hash = texts.get(text);
  if (hash === undefined) {
    hash = 1;
    for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
    texts.set(text, hash);
  }
  return hash;
}

export function hashOf(value) {
  if (typeof value === "string") return hashText(value);
  if (typeof value === "number" && value === (value | 0)) return mix(2, value);
  if (typeof value !== "object" || value === null) return mix(3, hashText(String(value)));
  if (Array.isArray(value)) return value.reduce((hash, item) => mix(hash, hashOf(item)), 4);
  let sum = 0;
  for (const key in value) {
    if (value[key] !== undefined) sum = (sum + mix(hashText(key), hashOf(value[key]))) | 0;
  }
  return mix(5, sum);
}

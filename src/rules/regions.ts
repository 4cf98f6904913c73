/** Cloudflare's location hints. */
export const REGIONS = ["wnam", "enam", "sam", "weur", "eeur", "apac", "oc", "afr", "me"] as const;
export type Region = (typeof REGIONS)[number];

export const DEFAULT_REGION: Region = "enam";

/** The regions where Cloudflare runs Durable Objects. */
const HOSTS: Region[] = ["wnam", "enam", "weur", "eeur", "apac", "oc"];

/** Estimated round-trip times in ms between neighbouring regions. They only rank choices, so they can be rough. */
const LINKS: [Region, Region, number][] = [
  ["wnam", "enam", 65],
  ["wnam", "apac", 130],
  ["wnam", "oc", 145],
  ["enam", "sam", 120],
  ["enam", "weur", 80],
  ["weur", "eeur", 30],
  ["weur", "afr", 150],
  ["weur", "me", 105],
  ["eeur", "me", 90],
  ["me", "apac", 90],
  ["apac", "oc", 110],
];

function shortestPaths(): Map<string, number> {
  const known = new Map<string, number>(REGIONS.map((region) => [`${region} ${region}`, 0]));
  for (const [x, y, ms] of LINKS) known.set(`${x} ${y}`, ms).set(`${y} ${x}`, ms);
  const ms = (x: Region, y: Region) => known.get(`${x} ${y}`) ?? Number.POSITIVE_INFINITY;
  for (const via of REGIONS) {
    for (const x of REGIONS)
      for (const y of REGIONS) known.set(`${x} ${y}`, Math.min(ms(x, y), ms(x, via) + ms(via, y)));
  }
  return known;
}

const ROUND_TRIPS = shortestPaths();

export function roundTripMs(x: Region, y: Region): number {
  return ROUND_TRIPS.get(`${x} ${y}`) ?? Number.POSITIVE_INFINITY;
}

/** Chooses a match's region to minimize the round-trip time of the more distant player. */
export function placeBetween(x: Region, y: Region): Region {
  if (x === y) return x;
  const worst = (host: Region) => Math.max(roundTripMs(x, host), roundTripMs(y, host));
  return HOSTS.reduce((best, host) => (worst(host) < worst(best) ? host : best));
}

const MIDDLE_EAST = ["AE", "BH", "IL", "IQ", "IR", "JO", "KW", "LB", "OM", "PS", "QA", "SA", "SY", "YE"];
const CONTINENTS: Record<string, Region> = {
  NA: "enam",
  SA: "sam",
  EU: "weur",
  AS: "apac",
  OC: "oc",
  AF: "afr",
  AN: "oc",
};

/** The region for Cloudflare's geolocation of a request, in which any field may be missing. */
export function regionAt(place: { continent?: string; country?: string; longitude?: string }): Region | undefined {
  const region = CONTINENTS[place.continent ?? ""];
  const longitude = Number.parseFloat(place.longitude ?? "");
  if (MIDDLE_EAST.includes(place.country ?? "")) return "me";
  if (region === "enam" && longitude < -100) return "wnam";
  if ((region === "weur" && longitude > 15) || (region === "apac" && longitude < 52)) return "eeur";
  return region;
}

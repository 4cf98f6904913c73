// Serves the floor as `tiltyard serve` serves Tiltyard: on workerd, with its objects on disk.
import { fileURLToPath } from "node:url";
import { Miniflare } from "miniflare";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

const miniflare = new Miniflare({
  port: 0,
  cf: false,
  name: "floor",
  defaultPersistRoot: process.argv[2],
  modulesRoot: here("."),
  modules: [{ type: "ESModule", path: here("floor-worker.js") }],
  compatibilityDate: "2026-04-26",
  durableObjects: { FLOOR: { className: "Floor", useSQLite: true } },
});
console.log((await miniflare.ready).origin);

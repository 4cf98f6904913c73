// A new release may need bindings that an older wrangler.toml lacks. This finds them by comparing with the package's.
import { readFileSync } from "node:fs";
import { stringify } from "smol-toml";
import { Failure, printable } from "../failure.ts";
import { withOwnNamespace } from "./rate-limits.ts";
import { type Config, classesIn, databaseIn, packageConfig, type WranglerToml } from "./read.ts";

interface Addition {
  where: string;
  lines: string;
  /** Whether the server can run without these lines. */
  optional?: boolean;
}

const AT_THE_END = "At the end of the file";

/** The entries of `wanted` that have no entry in `present` with the same values for `keys`. */
function absent<Entry>(wanted: Entry[], present: Entry[], ...keys: (keyof Entry)[]): Entry[] {
  return wanted.filter((entry) => !present.some((other) => keys.every((key) => other[key] === entry[key])));
}

function missingDatabase(wanted: WranglerToml, present: WranglerToml): Addition[] {
  if (databaseIn(present)) return [];
  const migrations_dir = `node_modules/tiltyard/${databaseIn(wanted)?.migrations_dir}`;
  const entry = { binding: "DB", database_name: present.name, migrations_dir };
  return [{ where: AT_THE_END, lines: stringify({ d1_databases: [entry] }) }];
}

function missingBindings(wanted: WranglerToml, present: WranglerToml, text: string): Addition[] {
  // TOML has two ways to write a list of tables, and a file cannot mix them.
  const isInline = /^\s*(durable_objects\.)?bindings\s*=/m.test(text);
  return absent(wanted.durable_objects.bindings, present.durable_objects.bindings, "name", "class_name").map(
    ({ name, class_name }) =>
      isInline
        ? {
            where: "In the bindings of [durable_objects]",
            lines: `{ name = "${name}", class_name = "${class_name}" },`,
          }
        : { where: AT_THE_END, lines: stringify({ durable_objects: { bindings: [{ name, class_name }] } }) },
  );
}

/** Compared by class and not by tag, since a project may have migrations of its own. */
function missingMigrations(wanted: WranglerToml, present: WranglerToml): Addition[] {
  const created = present.migrations.flatMap(({ new_sqlite_classes }) => new_sqlite_classes ?? []);
  return wanted.migrations.flatMap(({ tag, new_sqlite_classes = [] }) => {
    const classes = new_sqlite_classes.filter((name) => !created.includes(name));
    const isTagTaken = present.migrations.some((each) => each.tag === tag);
    const entry = { tag: isTagTaken ? `tiltyard-${tag}` : tag, new_sqlite_classes: classes };
    return classes.length > 0 ? [{ where: AT_THE_END, lines: stringify({ migrations: [entry] }) }] : [];
  });
}

function missingRateLimits(wanted: WranglerToml, present: WranglerToml): Addition[] {
  return absent(wanted.ratelimits, present.ratelimits, "name").map((entry) => ({
    where: AT_THE_END,
    lines: stringify({ ratelimits: [withOwnNamespace(entry, present.name)] }),
    optional: present.vars.RATE_LIMITS === "off",
  }));
}

/** The whole line for a list of strings, if the list lacks any. */
function missingStrings(key: string, wanted: unknown, present: unknown): Addition[] {
  if (!Array.isArray(wanted) || !Array.isArray(present) || wanted.every((each) => present.includes(each))) return [];
  const lines = stringify({ [key]: [...new Set([...present, ...wanted])] });
  return [{ where: `As the line for ${key}`, lines, optional: true }];
}

function describe(additions: Addition[]): string {
  const places = [...new Set(additions.map(({ where }) => where))];
  const linesAt = (place: string) => additions.filter(({ where }) => where === place).map(({ lines }) => lines.trim());
  return places.map((place) => `${place}:\n\n${linesAt(place).join("\n\n")}`).join("\n\n");
}

/** Fails with the lines that the server needs and `config` lacks. If they are all optional, it only prints them. */
export function checkForMissingLines(config: Config, wanted: WranglerToml = packageConfig().toml): void {
  const present = config.toml;
  const additions = [
    ...missingStrings("compatibility_flags", wanted.compatibility_flags, present.compatibility_flags),
    ...missingStrings("run_worker_first", wanted.assets?.run_worker_first, present.assets?.run_worker_first),
    ...missingDatabase(wanted, present),
    ...missingBindings(wanted, present, readFileSync(config.path, "utf8")),
    ...missingMigrations(wanted, present),
    ...missingRateLimits(wanted, present),
  ];
  if (additions.length === 0) return;
  const message = `${config.path} lacks lines that this version of Tiltyard uses. Add them.\n\n${describe(additions)}\n`;
  if (additions.every(({ optional }) => optional)) {
    console.error(printable(message));
    return;
  }
  const newClasses = classesIn(wanted).filter((name) => !classesIn(present).includes(name));
  const exports = newClasses.length > 0 ? `\n${present.main} must also export ${newClasses.join(", ")}.` : "";
  throw new Failure(message + exports);
}

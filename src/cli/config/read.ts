import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parse } from "smol-toml";
import { z } from "zod";
import { Failure, messageOf } from "../failure.ts";
import { packagePath } from "../package.ts";

const strings = z.array(z.string());
const tables = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.looseObject(shape)).default([]);

/** Only the keys that the command line reads. The others are kept, and Wrangler checks them. */
const tomlSchema = z.looseObject({
  name: z.string().min(1),
  main: z.string(),
  account_id: z.string().optional(),
  compatibility_date: z.string(),
  compatibility_flags: strings.default([]),
  assets: z.looseObject({ directory: z.string(), run_worker_first: strings.or(z.boolean()).default([]) }).optional(),
  vars: z.record(z.string(), z.json()).default({}),
  d1_databases: tables({
    binding: z.string(),
    database_name: z.string().optional(),
    database_id: z.string().optional(),
    migrations_dir: z.string().optional(),
  }),
  durable_objects: z.looseObject({ bindings: tables({ name: z.string(), class_name: z.string() }) }).prefault({}),
  migrations: tables({ tag: z.string(), new_sqlite_classes: strings.optional() }),
  ratelimits: tables({
    name: z.string(),
    namespace_id: z.string(),
    simple: z.object({ limit: z.number(), period: z.literal([10, 60]) }),
  }),
});

export type WranglerToml = z.output<typeof tomlSchema>;

/** A wrangler.toml, and where it is. */
export interface Config {
  path: string;
  toml: WranglerToml;
}

export function readConfig(file: string): Config {
  const path = resolve(file);
  let contents: unknown;
  try {
    contents = parse(readFileSync(path, "utf8"));
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${messageOf(error)}`);
  }
  const { data, error } = tomlSchema.safeParse(contents);
  if (error) throw new Failure(`${path} is not valid.\n${z.prettifyError(error)}`);
  return { path, toml: data };
}

/** The package's own wrangler.toml, which describes the default server. */
export function packageConfig(): Config {
  return readConfig(packagePath("wrangler.toml"));
}

/** Paths in a wrangler.toml are relative to its folder. */
export function pathIn(config: Config, path: string): string {
  return resolve(dirname(config.path), path);
}

/** The entry for Tiltyard's own database. */
export function databaseIn(toml: WranglerToml): WranglerToml["d1_databases"][number] | undefined {
  return toml.d1_databases.find(({ binding }) => binding === "DB");
}

export function classesIn(toml: WranglerToml): string[] {
  return toml.durable_objects.bindings.map(({ class_name }) => class_name);
}

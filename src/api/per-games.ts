import type { z } from "zod";
import type { GameCatalog } from "../rules/game/catalog.ts";

/** A value that depends on which games a server hosts. */
export type PerGames<T> = (games: GameCatalog) => T;

export type SchemaFor<T> = z.ZodType<T> | PerGames<z.ZodType<T>>;

/** Memoizes `build` for each server. This matters because the OpenAPI generator tells schemas apart by identity. */
export function perGames<T>(build: PerGames<T>): PerGames<T> {
  const built = new WeakMap<GameCatalog, T>();
  return (games) => {
    if (!built.has(games)) built.set(games, build(games));
    return built.get(games) as T;
  };
}

export function resolveSchema<T>(games: GameCatalog, schema: SchemaFor<T>): z.ZodType<T> {
  return typeof schema === "function" ? schema(games) : schema;
}

export type Output<Built extends PerGames<z.ZodType>> = z.output<ReturnType<Built>>;
export type Input<Built extends PerGames<z.ZodType>> = z.input<ReturnType<Built>>;

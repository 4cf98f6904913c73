import type { z } from "zod";
import type { Ruleset } from "../contract.ts";
import type { CallMonitor } from "./call-monitor.ts";
import type { CheckContext } from "./context.ts";
import { Problem, quote } from "./error.ts";
import { parsedBy, type Subject, throughJson } from "./schema-checks.ts";
import { differenceBetween } from "./snapshot.ts";

function parse(monitor: CallMonitor, schema: z.ZodType, value: unknown, subject: Subject): unknown {
  const copy = throughJson(value, subject);
  return monitor.call(subject.schemaName, { [subject.variable]: copy }, () => parsedBy(schema, copy, subject));
}

/** The server plays the stored value and a verifier parses it first, so parsing must leave it as it is. */
function checkStored(monitor: CallMonitor, schema: z.ZodType, value: unknown, subject: Subject): void {
  const change = differenceBetween(value, parse(monitor, schema, value, subject));
  if (!change) return;
  const { title, variable, schemaName } = subject;
  throw new Problem(
    `${title} is changed by ${schemaName}: ${variable}${change.path} is ${change.was}, and parsing makes it ${change.now}. ` +
      "A verifier parses it, and would replay a different match.",
  );
}

export function checkRulesets({ game, monitor }: CheckContext): void {
  for (const { rules } of game.rulesets) {
    const subject = { title: `The ruleset ${rules.id}`, variable: "rules", schemaName: "rulesetSchema" };
    checkStored(monitor, game.rulesetSchema, rules, subject);
  }
}

/** Checks the game's loadouts and the `extra` ones. Returns them, parsed and also normalized, with the example first. */
export function checkedLoadouts(context: CheckContext, extra: readonly unknown[]): unknown[] {
  const { game, monitor } = context;
  const named: [string, unknown][] = [
    ["exampleLoadout", game.exampleLoadout],
    ...Object.entries(game.archetypes ?? {}).map(([name, loadout]): [string, unknown] => [
      `The archetype ${name}`,
      loadout,
    ]),
    ...extra.map((loadout, i): [string, unknown] => [`options.loadouts[${i}]`, loadout]),
  ];
  const subject = (title: string) => ({ title, variable: "loadout", schemaName: "loadoutSchema" });
  return named.flatMap(([title, offered]) => {
    const loadout = parse(monitor, game.loadoutSchema, offered, subject(title));
    checkStored(monitor, game.loadoutSchema, loadout, subject(`${title}, once parsed,`));
    const normalized = game.normalize(loadout);
    checkStored(monitor, game.loadoutSchema, normalized, subject(`What normalize returns for ${quote(loadout)}`));
    for (const { rules } of game.rulesets) checkGearScore(context, structuredClone(rules), loadout);
    for (const each of [loadout, normalized]) checkItems(context, each);
    return [loadout, normalized];
  });
}

function checkItems({ game: { items }, monitor }: CheckContext, loadout: unknown): void {
  if (!items) return;
  const used = monitor.call("items.usedBy", { loadout }, () => items.usedBy(loadout));
  const returned = `items.usedBy returned ${quote(used)} for ${quote(loadout)}`;
  if (!Array.isArray(used)) throw new Problem(`${returned}. It must return a list of item ids.`);
  const unknown = used.filter((id) => !items.ids.includes(id));
  if (unknown.length > 0)
    throw new Problem(`${returned}, but items.ids lacks ${quote(unknown[0])}, so nobody could be granted it.`);
}

function checkGearScore({ game: { gear }, monitor }: CheckContext, rules: Ruleset, loadout: unknown): void {
  if (!gear) return;
  const score = monitor.call("gear.score", { rules, loadout }, () => gear.score(rules, loadout));
  if (Number.isFinite(score)) return;
  throw new Problem(`gear.score returned ${quote(score)} for ${quote(loadout)}. It must return a finite number.`);
}

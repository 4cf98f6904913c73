import { describe, expect, test } from "vitest";
import { z } from "zod";
import { auction } from "../small-games.ts";
import { expectPass, messageFor, startWith, viewWith } from "./helpers.ts";

const extraField = (schema, value) => ({
  viewSchema: auction.viewSchema.extend({ extra: schema }),
  ...viewWith(() => ({ extra: value })),
});

describe("views", () => {
  test.each([
    [(_, viewer) => viewer === "b", "The view for seat b does not fit viewSchema. view.purse: "],
    [(_, viewer) => viewer === null, "The view for a spectator does not fit"],
    [({ lotsLeft }, _, finished) => finished && lotsLeft === 1, "The view for seat a, with finished true, does not"],
    [({ lotsLeft }) => lotsLeft === 0, "The view for seat a, with finished true, does not"],
  ])("one that breaks the schema when %s", async (when, message) => {
    expect(await messageFor(viewWith((...args) => (when(...args) ? { purse: -1 } : {})))).toContain(message);
  });

  test.each([7, 33, 58])("one that is wrong only with %i of 60 steps left", async (lot) => {
    const message = await messageFor({
      ...startWith(() => ({ lotsLeft: 60 })),
      ...viewWith(({ lotsLeft }) => (lotsLeft === lot ? { purse: -1 } : {})),
    });
    expect(message).toContain("does not fit viewSchema");
  });

  const point = z.object({ x: z.int() });
  const leaky = { x: 1, secret: 2 };
  const kinds = z.discriminatedUnion("kind", [
    point.extend({ kind: z.literal("hidden") }),
    point.extend({ kind: z.literal("shown"), secret: z.int() }),
  ]);

  test.each([
    [point.nullable().optional(), leaky, "view.extra.secret"],
    [z.array(point), [{ x: 1 }, leaky], "view.extra[1].secret"],
    [z.tuple([z.int(), point]), [1, leaky], "view.extra[1].secret"],
    [z.record(z.string(), point), { "a b": leaky }, 'view.extra["a b"].secret'],
    [z.lazy(() => point), leaky, "view.extra.secret"],
    [point.transform(({ x }) => x), leaky, "view.extra.secret"],
    [point.and(z.object({ y: z.int() })), { ...leaky, y: 1 }, "view.extra.secret"],
    [kinds, { ...leaky, kind: "hidden" }, "view.extra.secret"],
  ])("an undeclared field: %#", async (schema, value, path) => {
    expect(await messageFor(extraField(schema, value))).toContain(`has ${path}, which viewSchema does not declare`);
  });

  test.each([
    [Number.NaN, "is NaN, and becomes null"],
    [Number.POSITIVE_INFINITY, "is Infinity, and becomes null"],
    [new Set([1]), "is a Set of 1 item, and becomes an object"],
    [new Map(), "is a Map of 0 items, and becomes an object"],
    [new Date(0), 'is a Date, and becomes "1970'],
    [[undefined], "view.extra[0] is undefined, and becomes null"],
    [() => 1, "is a function, and becomes undefined"],
    [1n, "cannot be written as JSON"],
  ])("a value that JSON loses: %s", async (value, message) => {
    expect(await messageFor(extraField(z.unknown(), value))).toContain(message);
  });

  test.each([
    ["an undefined optional field", z.int().optional(), undefined],
    ["negative zero", z.int(), -0],
    ["a loose object", z.looseObject({}), leaky],
    ["a field that a later option of a union declares", z.union([point, point.extend({ secret: z.int() })]), leaky],
  ])("no false alarm for %s", (_, schema, value) => expectPass({ ...auction, ...extraField(schema, value) }));
});

describe("events", () => {
  const event = (between) => ({
    events: { sold: { summary: "", schema: z.object({ lot: z.int().min(1) }), between } },
  });

  test("correct ones pass", () => expectPass({ ...auction, ...event(({ lotsLeft }) => [{ lot: lotsLeft }]) }));

  test.each([
    [(_, { lotsLeft }) => [{ lot: lotsLeft }], 'The data of the event "sold" does not fit its schema. data.lot: '],
    [() => [{ lot: 1, price: 2 }], "has data.price, which its schema does not declare"],
    [() => ({ lot: 1 }), "It must return an array"],
    [(before) => before.missing.length, 'events["sold"].between threw TypeError'],
  ])("a broken one: %s", async (between, message) => {
    expect(await messageFor(event(between))).toContain(message);
  });
});

const rulesetsWith = (rules) => ({
  rulesets: [...auction.rulesets, { description: "", rules: { id: "x", ...rules } }],
});
const { rulesetSchema } = auction;

test.each([
  [rulesetsWith({ coins: 21 }), "The ruleset x does not fit rulesetSchema. rules.coins: "],
  [rulesetsWith({ coins: Number.POSITIVE_INFINITY }), "The ruleset x does not survive JSON"],
  [{ rulesetSchema: z.object({ id: z.string() }) }, "rules.coins is 5, and parsing makes it undefined"],
  [{ rulesetSchema: rulesetSchema.extend({ lots: z.int().default(3) }) }, "auction-poor is changed by rulesetSchema"],
  [{ exampleLoadout: { savings: 4 } }, "exampleLoadout does not fit loadoutSchema. loadout.savings: "],
  [{ archetypes: { miser: { savings: 9 } } }, "The archetype miser does not fit loadoutSchema"],
  [
    { loadoutSchema: z.object({ savings: z.int().transform((n) => 2 * n) }) },
    "exampleLoadout, once parsed, is changed by loadoutSchema: loadout.savings is 2, and parsing makes it 4",
  ],
  [{ normalize: () => ({ savings: -1 }) }, 'What normalize returns for {"savings":1} does not fit loadoutSchema'],
  [{ normalize: () => ({}) }, "is changed by loadoutSchema: loadout.savings is undefined, and parsing makes it 0"],
  [{ gear: { score: () => Number.NaN, brackets: [{ id: "all", from: 0 }] } }, "gear.score returned NaN"],
  [{ items: { ids: ["purse"], usedBy: () => "purse" } }, "It must return a list of item ids"],
  [{ items: { ids: ["purse"], usedBy: () => ["purse", "vault"] } }, 'items.ids lacks "vault"'],
  [{ items: { ids: [], usedBy: (loadout) => Array(0 * loadout.savings++) } }, "items.usedBy changed its argument"],
])("a bad ruleset or loadout: %#", async (changes, message) => {
  expect(await messageFor(changes)).toContain(message);
});

test("an example loadout may rely on its schema's defaults", () => expectPass({ ...auction, exampleLoadout: {} }));

test("the loadouts in the options are played", async () => {
  const changes = { viewSchema: auction.viewSchema.extend({ purse: z.int().max(10).nullable() }) };
  await expectPass({ ...auction, ...changes });
  expect(await messageFor(changes, { loadouts: [{ savings: 3 }] })).toContain('{"savings":3}');
});

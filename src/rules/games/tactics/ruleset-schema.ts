import { z } from "zod";
import { intBetween, rulesetIdSchema, tableSchema } from "../../game/index.ts";
import { boardOf, isConnected, isObstacle, isOnBoard, type Layout } from "./board.ts";
import { type Hex, hexText } from "./hex.ts";
import { ARMORS, FORMATIONS, type Formation } from "./names.ts";
import { SQUAD_SIZE } from "./squad.ts";

const MAX_RADIUS = 12;
/** A turn is at most 15 actions, so a match is at most 1,801 steps. */
const MAX_TURNS = 60;

const range = intBetween(1, 2 * MAX_RADIUS).describe("In hexes.");
const percent = intBetween(0, 90);
const coordinate = intBetween(-MAX_RADIUS, MAX_RADIUS);

export const hexSchema: z.ZodType<Hex, Hex> = z
  .strictObject({ q: coordinate, r: coordinate })
  .meta({ id: "TacticsHex", description: "Axial coordinates. 0,0 is the centre, and seat a starts where r > 0." });

export const formationsSchema = tableSchema(FORMATIONS, z.array(hexSchema).length(SQUAD_SIZE));

function problemInMap(map: Layout & { formations: Record<Formation, Hex[]> }): string | null {
  const outside = map.obstacles.find((hex) => !isOnBoard(map, hex));
  if (outside) return `The obstacle at ${hexText(outside)} is off the board`;
  const board = boardOf(map);
  for (const [id, hexes] of Object.entries(map.formations)) {
    if (new Set(hexes.map(hexText)).size < hexes.length) return `The formation ${id} has two units on one hex`;
    for (const hex of hexes) {
      const where = `The formation ${id} has a unit at ${hexText(hex)}`;
      if (!isOnBoard(board, hex)) return `${where}, off the board`;
      if (isObstacle(board, hex)) return `${where}, on an obstacle`;
      // Otherwise it could share a hex with one of seat b's mirrored units.
      if (hex.r <= 0) return `${where}, outside seat a's half, where r > 0`;
    }
  }
  return isConnected(board, map.formations.line[0] as Hex) ? null : "The obstacles wall off a part of the board";
}

const mapSchema = z
  .strictObject({
    radius: intBetween(3, MAX_RADIUS),
    obstacles: z.array(hexSchema).max(80).describe("Each obstacle is also placed at its mirror image, -q,-r."),
    formations: formationsSchema.describe("Seat a's starting hexes. Seat b uses their mirror images."),
  })
  .superRefine((map, context) => {
    // zod runs this even when a bound has failed, and an oversized board must not be built.
    const message = context.issues.length === 0 && problemInMap(map);
    if (message) context.addIssue({ code: "custom", message });
  });

const armor = z
  .strictObject({
    weight: intBetween(0, 5).describe("Subtracted from speed."),
    protection: percent.describe("The percentage of damage that it stops."),
  })
  .meta({ id: "TacticsArmor" });

export const rulesetSchema = z
  .strictObject({
    id: rulesetIdSchema,
    turns: intBetween(1, MAX_TURNS).describe("The number of turns for each side."),
    unit: z
      .strictObject({ health: intBetween(1, 1000), morale: intBetween(1, 20), sanity: intBetween(1, 20) })
      .describe("Every unit's starting and maximum values."),
    ap: z.strictObject({
      base: intBetween(1, 5),
      healthPercent: intBetween(0, 100).describe("At or below this share of full health, a unit loses 1 AP."),
      morale: intBetween(0, 20).describe("At or below this morale, a unit loses 1 AP."),
      sanity: intBetween(0, 20).describe("At or below this sanity, a unit loses 1 AP."),
      stunned: intBetween(0, 5).describe("The AP that a stunned unit loses."),
      leaderRange: range,
    }),
    armor: tableSchema(ARMORS, armor),
    shoot: z.strictObject({
      range,
      damage: intBetween(1, 1000).describe("The damage of a shot that is a unit's first action in its turn."),
      haste: intBetween(0, 1000).describe("The damage lost for each AP that the unit has already spent in its turn."),
      cover: percent.describe("The percentage of damage that cover stops."),
      dugIn: percent.describe("The percentage of damage that seat b is spared in seat a's first turn."),
    }),
    suppress: z.strictObject({ range, morale: intBetween(0, 20).describe("The morale that the target loses.") }),
    stun: z.strictObject({ range }),
    psi: z.strictObject({ range, sanity: intBetween(1, 20).describe("The sanity that the target loses.") }),
    rally: z.strictObject({ range, morale: intBetween(1, 20).describe("The morale that the target gains.") }),
    morale: z.strictObject({
      hit: intBetween(0, 20).describe("Lost with each hit taken."),
      fallenAlly: intBetween(0, 20).describe("Lost when another unit of the squad is put out."),
      recover: intBetween(0, 20).describe("Gained by recovering from a stun."),
    }),
    map: mapSchema,
  })
  .meta({ id: "TacticsRuleset" });

export type TacticsRules = z.infer<typeof rulesetSchema>;

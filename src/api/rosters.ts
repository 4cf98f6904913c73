import { z } from "zod";
import { entrantSchema } from "./tournaments.ts";

const choice = z.string().min(1).max(300).optional();

export const rosterQuery = z.object({
  dryRun: z
    .enum(["true", "false"])
    .default("false")
    .describe("If true, nothing changes, and the reply shows what the upload would do."),
  name: choice.describe("The header of the column of names, or two headers with a comma between them, to be joined."),
  sheet: choice.describe("The name of the workbook's sheet to read."),
  charset: choice.describe("A CSV file's encoding, such as `windows-1250`. It replaces the one in Content-Type."),
});

export const rosterSchema = z.object({
  items: z.array(
    z.object({
      row: z.int(),
      ...entrantSchema.shape,
      link: z
        .string()
        .nullable()
        .describe("The sign-in link of a player whom a roster created. Null once it is used, and in a dry run."),
    }),
  ),
  columns: z
    .object({ used: z.array(z.string()), ignored: z.array(z.string()) })
    .describe("The file's headers, in its order."),
  warnings: z
    .array(z.object({ path: z.string().describe("`file`, or a row such as `row 7`."), message: z.string() }))
    .describe("Every row that was skipped, and whatever was assumed. Show these to the organizer."),
});

export type Roster = z.infer<typeof rosterSchema>;
export type RosterOptions = Omit<z.infer<typeof rosterQuery>, "dryRun"> & { dryRun?: boolean };

export type Field = "name" | "playerId" | "seed" | "archetype" | "ref";

/** A "player" column can hold names or ids, and an "id" column player ids or refs. The cells decide which. */
export type Heading = Field | "player" | "id" | "surname";

const SYNONYMS: Record<Heading, string> = {
  name: "name names playername fullname displayname entrantname participantname ridername nickname gamertag nom nombre",
  player: "player players entrant entrants participant participants rider riders",
  playerId: "playerid playerids tiltyardid",
  id: "id",
  seed: "seed seeds seeding seedno seednumber",
  archetype: "archetype archetypes class",
  ref: "ref refs reference refno refid externalid externalref memberid memberno membernumber",
  surname: "surname lastname familyname",
};

const HEADINGS = new Map(
  Object.entries(SYNONYMS).flatMap(([heading, words]) => words.split(" ").map((word) => [word, heading as Heading])),
);

const MAX_HEADER_LENGTH = 60;

/** "Player ID", "player_id" and "Player id (optional)" are one header. */
export function headingOf(cell: string): Heading | undefined {
  if (cell.length > MAX_HEADER_LENGTH) return undefined;
  return HEADINGS.get(cell.toLowerCase().replace(/\((optional|required)\)|[^\p{L}\p{N},;\t]/gu, ""));
}

/** Scores how much a row looks like the header. Returns 0 if it has no column that identifies the entrant. */
export function headerScore(cells: string[]): number {
  const headings = new Set(cells.map(headingOf).filter(Boolean));
  if (!(["name", "player", "playerId", "id"] as const).some((heading) => headings.has(heading))) return 0;
  // The half point puts "Name,Club" above a title that says only "Players".
  return headings.size + (cells.filter((cell) => cell.trim()).length > 1 ? 0.5 : 0);
}

export type Field = "name" | "playerId" | "seed" | "archetype" | "ref";

/**
 * A "player" column can hold names or ids, and an "id" column player ids or refs. The cells decide which. An "alias"
 * or "otherSeed" column is used only where no column is headed "name" or "seed".
 */
export type Heading = Field | "player" | "id" | "alias" | "firstName" | "surname" | "otherSeed";

const SYNONYMS: Record<Heading, string> = {
  name: "name names playername fullname displayname entrantname participantname ridername nickname gamertag nom nombre",
  alias: "yourname yourfullname whatisyourname username screenname ingamename ign handle gamername naam nome",
  firstName: "firstname givenname forename vorname prénom prenom voornaam",
  surname: "surname lastname familyname nachname familienname nomdefamille apellido apellidos achternaam cognome",
  player: "player players entrant entrants participant participants rider riders",
  playerId: "playerid playerids tiltyardid",
  id: "id",
  seed: "seed seeds seeding seedno seednumber",
  otherSeed: "seednum seednr seedrank seedorder seedposition initialseed",
  archetype: "archetype archetypes class",
  ref: "ref refs reference refno refid externalid externalref memberid memberno membernumber",
};

const HEADINGS = new Map(
  Object.entries(SYNONYMS).flatMap(([heading, words]) => words.split(" ").map((word) => [word, heading as Heading])),
);

/** Longer than a form's question. It limits the time that a row of large cells can take. */
const MAX_HEADER_LENGTH = 300;

/** "Player ID", "player_id" and "Player id (optional)" have one key. */
export function headerKey(cell: string): string {
  if (cell.length > MAX_HEADER_LENGTH) return "";
  return cell
    .normalize()
    .toLowerCase()
    .replace(/\((optional|required)\)|[^\p{L}\p{N},;\t]/gu, "");
}

export function headingOf(cell: string): Heading | undefined {
  return HEADINGS.get(headerKey(cell));
}

/** Whether the cell heads a column of entrants, and is unlikely to be anything else. */
export function isSureHeader(cell: string): boolean {
  const heading = headingOf(cell);
  return heading === "name" || heading === "playerId" || (heading === "player" && headerKey(cell).endsWith("s"));
}

/** Whether the cell can head a column of entrants. "Rider" can, but it can also be a name, or an answer in a form. */
export function isEntrantHeader(cell: string): boolean {
  const heading = headingOf(cell);
  return heading !== undefined && ["name", "playerId", "player", "id", "alias", "firstName"].includes(heading);
}

function columnsHeaded(cells: string[], wanted: string): number[] {
  const columnsWhere = (test: (cell: string) => boolean) => cells.flatMap((cell, column) => (test(cell) ? column : []));
  const exact = columnsWhere((cell) => cell.trim() === wanted.trim());
  const key = headerKey(wanted);
  return exact.length > 0 || !key ? exact : columnsWhere((cell) => headerKey(cell) === key);
}

/** The columns that `?name=` could mean: a list for its one header, or for each of two. Empty if one is missing. */
export function chosenColumns(cells: string[], choice: string): number[][] {
  const whole = columnsHeaded(cells, choice);
  if (whole.length > 0) return [whole];
  const parts = choice.split(",").filter((part) => part.trim());
  const found = parts.length === 2 ? parts.map((part) => columnsHeaded(cells, part)) : [];
  return found.every((columns) => columns.length > 0) ? found : [];
}

/** Scores how much a row looks like the header. Returns 0 if it has no column that identifies the entrant. */
export function headerScore(cells: string[], choice?: string): number {
  if (choice === undefined ? !cells.some(isEntrantHeader) : chosenColumns(cells, choice).length === 0) return 0;
  const headings = new Set(cells.map(headingOf).filter(Boolean));
  // The fractions put "Name,Club" above "Username,admin", and both above a title that says only "Players".
  const isWide = cells.filter((cell) => cell.trim()).length > 1;
  const isAlias = headings.size === 1 && (headings.has("alias") || headings.has("firstName"));
  return Math.max(1, headings.size) + (isWide ? 0.5 : 0) - (isAlias ? 0.25 : 0);
}

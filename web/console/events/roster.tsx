import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Roster, RosterOptions, TournamentView } from "tiltyard/client";
import { useLocation } from "wouter-preact";
import { plural } from "../../src/format.ts";
import { ActionButton } from "../parts/action-button.tsx";
import { ErrorNotice, Findings } from "../parts/error-notice.tsx";
import { Choice, Field, type Option } from "../parts/fields.tsx";
import { Facts, Section, Status } from "../parts/layout.tsx";
import { InParts } from "../parts/loaded.tsx";
import { isolated } from "../parts/text.ts";
import { client } from "../state/session.ts";
import { useAction } from "../state/use-action.ts";
import { useLoad } from "../state/use-load.ts";
import { takesEntries } from "./entrants.tsx";

/** The server's limit. It is checked here too, so that a huge file is not read into memory. */
const MAX_BYTES = 1024 * 1024;

const ENCODINGS: Option[] = [
  ["", "Automatic"],
  ["windows-1250", "Central European (Windows-1250)"],
  ["windows-1251", "Cyrillic (Windows-1251)"],
  ["windows-1252", "Western (Windows-1252)"],
  ["windows-1253", "Greek (Windows-1253)"],
  ["windows-1254", "Turkish (Windows-1254)"],
  ["windows-1255", "Hebrew (Windows-1255)"],
  ["windows-1256", "Arabic (Windows-1256)"],
  ["windows-1257", "Baltic (Windows-1257)"],
  ["macintosh", "Mac Roman"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["gb18030", "Simplified Chinese (GB 18030)"],
  ["big5", "Traditional Chinese (Big5)"],
  ["euc-kr", "Korean (EUC-KR)"],
];

interface Upload {
  name: string;
  bytes: Uint8Array;
}

type Choices = Partial<Record<"first" | "second" | "sheet" | "charset", string>>;

function optionsOf({ first, second, sheet, charset }: Choices): RosterOptions {
  const name = first && [first, second].filter(Boolean).join(",");
  return { name: name || undefined, sheet: sheet || undefined, charset: charset || undefined };
}

function Preview({ roster: { items, columns, warnings } }: { roster: Roster }) {
  const listed = (headers: string[]) => headers.map(isolated).join(", ") || "None";
  return (
    <>
      <Facts facts={{ "Columns used": listed(columns.used), "Columns ignored": listed(columns.ignored) }} />
      {warnings.length > 0 && (
        <div class="notice warnings">
          <h3>{plural(warnings.length, "warning")}</h3>
          <Findings items={warnings} />
        </div>
      )}
      <InParts items={items}>
        {(shown) => (
          <table>
            <thead>
              <tr>
                <th>Row</th>
                <th>Name</th>
                <th>Seed</th>
                <th>Ref</th>
              </tr>
            </thead>
            <tbody>
              {shown.map(({ row, player, status, seed, ref }) => (
                <tr key={row}>
                  <td>{row}</td>
                  <td class="text">
                    <bdi>{player.name}</bdi> {status !== "in" && <Status of={status} />}
                  </td>
                  <td>{seed}</td>
                  <td class="text">
                    <bdi>{ref}</bdi>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </InParts>
    </>
  );
}

interface ChoiceProps {
  /** The headers of the latest preview that worked. A file that was always refused has none, so they are typed. */
  headers: string[];
  choices: Choices;
  onChange(change: Choices): void;
}

function ReadingChoices({ headers, choices, onChange }: ChoiceProps) {
  const column = (name: "first" | "second", label: string, none: string) => {
    const known = [...new Set([...headers, choices[name] ?? ""])].filter(Boolean);
    const choose = (header: string) => onChange({ [name]: header.trim() });
    return headers.length > 0 ? (
      <Choice
        name={name}
        label={label}
        options={[["", none], ...known.map((header): Option => [header, header])]}
        initial={choices[name]}
        onChange={choose}
      />
    ) : (
      <Field
        name={name}
        label={label}
        hint="Type its header, and press Enter."
        initial={choices[name]}
        onChange={(typed) => choose(typed.currentTarget.value)}
      />
    );
  };
  return (
    <div class="fields">
      {column("first", "Name column", "Automatic")}
      {choices.first && column("second", "Joined with", "Nothing")}
      <Field
        name="sheet"
        label="Sheet"
        hint="For a workbook with several."
        onChange={(typed) => onChange({ sheet: typed.currentTarget.value })}
      />
      <Choice
        name="charset"
        label="Encoding"
        hint="For a CSV file whose letters look wrong."
        options={ENCODINGS}
        onChange={(charset) => onChange({ charset })}
      />
    </div>
  );
}

function Review({ eventId, upload }: { eventId: string; upload: Upload }) {
  const [, navigate] = useLocation();
  const [choices, setChoices] = useState<Choices>({});
  const send = (dryRun: boolean) =>
    client().tournaments.uploadRoster(eventId, upload.bytes, { ...optionsOf(choices), dryRun });
  const preview = useLoad(async () => ({ choices, roster: await send(true) }), [choices]);
  // Only a preview of the present choices may be confirmed.
  const roster = !preview.error && preview.value?.choices === choices ? preview.value.roster : null;
  const { used = [], ignored = [] } = preview.value?.roster.columns ?? {};
  // Another sheet or encoding has other headers.
  const isSameTable =
    preview.value?.choices.sheet === choices.sheet && preview.value?.choices.charset === choices.charset;

  async function enterAll() {
    await send(false);
    navigate(`/events/${eventId}/links`);
  }

  return (
    <Section title={`Preview of ${isolated(upload.name)}`}>
      <ReadingChoices
        headers={preview.error && !isSameTable ? [] : [...used, ...ignored]}
        choices={choices}
        onChange={(change) => setChoices({ ...choices, ...change })}
      />
      <ErrorNotice error={preview.error} />
      {Boolean(preview.error) && (
        <p class="muted">
          Nobody has been entered. Fix the file and choose it again. If a message asks for a name column, a sheet or a
          charset, use the fields above.
        </p>
      )}
      {!roster && !preview.error && <p class="loading">Reading the file…</p>}
      {roster && (
        <>
          <Preview roster={roster} />
          <div class="actions">
            <ActionButton
              primary
              label={`Enter ${plural(roster.items.length, "player")}`}
              run={enterAll}
              done="The roster is entered."
            />
          </div>
        </>
      )}
    </Section>
  );
}

export function RosterUpload({ event }: { event: TournamentView }): VNode {
  const [upload, setUpload] = useState<Upload | null>(null);
  const reading = useAction();
  const take = (files: FileList | null | undefined) =>
    reading.run(async () => {
      const [file, another] = files ?? [];
      if (!file) return;
      setUpload(null);
      if (another) throw new Error("Drop one file at a time.");
      if (file.size > MAX_BYTES)
        throw new Error(`${isolated(file.name)} is larger than a roster may be, which is 1 MiB.`);
      setUpload({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
    });

  // The whole window takes the drop. Otherwise a near miss would open the file in place of the console.
  useEffect(() => {
    const left = new AbortController();
    const onDrag = (drag: DragEvent) => {
      if (!drag.dataTransfer?.types.includes("Files")) return;
      drag.preventDefault();
      if (drag.type === "drop") void take(drag.dataTransfer.files);
    };
    for (const type of ["dragover", "drop"] as const) addEventListener(type, onDrag, { signal: left.signal });
    return () => left.abort();
  }, []);

  function onChoose({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    void take(input.files);
    // So that the same file can be chosen again, once it is fixed.
    input.value = "";
  }

  if (!takesEntries(event)) {
    return (
      <Section title="Roster">
        <p class="empty">This event takes no more entries.</p>
      </Section>
    );
  }
  return (
    <>
      <Section title="Roster">
        <label class="drop-zone">
          <b>Drop a roster here, or choose a file</b>
          <small>An .xlsx or CSV file, with a column of names. It may also have seed, ref and archetype.</small>
          <input type="file" class="visually-hidden" onChange={onChoose} />
        </label>
        <ErrorNotice error={reading.error} />
      </Section>
      {upload && <Review key={upload} eventId={event.id} upload={upload} />}
    </>
  );
}

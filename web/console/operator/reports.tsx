import type { VNode } from "preact";
import type { ReviewedReport } from "tiltyard/client";
import { Link } from "wouter-preact";
import { Ask } from "../parts/dialog.tsx";
import { TextArea } from "../parts/fields.tsx";
import { Heading, Item, PlayerLink, Status, Tabs } from "../parts/layout.tsx";
import { PagedList } from "../parts/loaded.tsx";
import { isolated, timeText } from "../parts/text.ts";
import { operator } from "../state/session.ts";

function ReportItem({ report }: { report: ReviewedReport }) {
  const { id, player, reporter, reason, text, matchId, createdAt, closedAt, note } = report;
  const close = !closedAt && (
    <Ask
      label="Close"
      about={`report on ${player.name}`}
      title={`Close the report on ${isolated(player.name)}?`}
      warning="It cannot be opened again. Closing does nothing to the player, and nobody is told."
      fields={<TextArea name="note" label="Note" hint="Only the operator sees it." />}
      confirm="Close the report"
      run={(values) => operator().closeReport(id, { note: values.text("note") })}
      done="The report is closed."
    />
  );
  return (
    <Item actions={close}>
      <p>
        <PlayerLink player={player} /> <Status of={reason} />
      </p>
      {text && <blockquote dir="auto">{text}</blockquote>}
      <small>
        {timeText(createdAt)} · From{" "}
        <Link href={`/players/${reporter.id}`}>
          <bdi>{reporter.name}</bdi>
        </Link>
        {matchId && " · "}
        {matchId && <Link href={`/matches/${matchId}`}>The match</Link>}
      </small>
      {closedAt && (
        <small>
          Closed {timeText(closedAt)}
          {note && `: ${isolated(note)}`}
        </small>
      )}
    </Item>
  );
}

/** With `player`, only the reports about them. */
export function ReportList({ status, player }: { status: ReviewedReport["status"]; player?: string }): VNode {
  return (
    <PagedList
      key={status}
      readPage={(cursor) => operator().reports({ status, player, cursor })}
      empty={`No ${status} reports.`}
    >
      {(report) => <ReportItem key={report.id} report={report} />}
    </PagedList>
  );
}

export function ReportsScreen({ closed }: { closed: boolean }): VNode {
  return (
    <>
      <Heading title="Reports" />
      <Tabs
        current={closed ? "/reports/closed" : "/reports"}
        tabs={[
          ["/reports", "Open"],
          ["/reports/closed", "Closed"],
        ]}
      />
      <div class="card stack">
        <ReportList status={closed ? "closed" : "open"} />
      </div>
    </>
  );
}

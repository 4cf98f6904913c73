import type { Env } from "../../platform/env.ts";
import type { Cursors, Destination } from "../base/outbox.ts";
import { withSubscribers } from "../webhook/messages.ts";
import { endingDestinations } from "./ending-destinations.ts";
import { type MatchEvents, withLaterEvents } from "./events.ts";
import type { FinalRecord } from "./final-record.ts";
import { noticeDestinations } from "./notices.ts";
import type { MatchSnapshot } from "./snapshot.ts";
import type { Notes, RatingEvent } from "./storage.ts";
import { endpointDestination, readySubscribers, subscriberLookups } from "./webhook-destinations.ts";

/** What the destinations read and change in their match. */
interface MatchRecords {
  final: FinalRecord | undefined;
  events(): ReturnType<MatchEvents["of"]>;
  notes(): Notes;
  saveNotes(change: Partial<Notes>): void;
  /** Changes the notes in memory. They are saved with the destination's cursor. */
  remember(change: Partial<Notes>): void;
}

/** Everywhere that a match's outbox must send to, as the match now stands. */
export function destinationsOf(
  env: Env,
  snapshot: MatchSnapshot,
  cursors: Cursors,
  records: MatchRecords,
): Destination[] {
  const { final, remember, saveNotes } = records;
  const notes = records.notes();
  const handlers = {
    saveRatings: (ratings: Notes["ratings"]) => saveNotes({ ratings }),
    onRated: (ratingChanges: RatingEvent[]) => remember({ ratingChanges }),
    onVoided: (voided: Notes["voided"]) => remember({ voided }),
  };
  const events = () => (final ? withLaterEvents(final.events, notes) : records.events());
  return [
    subscriberLookups(env, snapshot, notes, (found) =>
      remember({ subscribers: withSubscribers(records.notes().subscribers, found) }),
    ),
    ...(final
      ? endingDestinations(env, snapshot, final, { ...notes, cursors }, handlers)
      : noticeDestinations(env, snapshot)),
    ...readySubscribers(notes, cursors).map((each) => endpointDestination(env, snapshot, each, events())),
  ];
}

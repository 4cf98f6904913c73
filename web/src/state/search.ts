// The search for a ladder opponent. It goes on across screens, tabs and reloads, as the server's ticket does.
import { effect, type Signal, signal } from "@preact/signals";
import type { TicketOf } from "tiltyard/client";
import type { Game } from "tiltyard/rules";
import { takeToMatch } from "./calls.ts";
import { client, hasCode } from "./client.ts";
import { me, refreshSession, signUpIfNew, tellOtherTabs } from "./session.ts";

type Ticket = Pick<TicketOf<Game>, "id" | "status" | "matchId">;
type Request = Parameters<typeof client.ladder.findMatch>[0];

/** A lost reply is retried after this and 10 s more, before the ticket expires at 30 s. */
const WAIT_SECONDS = 15;

/** The waiting ticket's id. */
export const search: Signal<string | null> = signal(null);
/** Why the search ended, if not with a match or by the player's choice. */
export const searchError: Signal<unknown> = signal(null);

/** `me` may list a ticket for a while after it has ended. */
const known = new Set<string>();

function end({ id, matchId }: Ticket): void {
  if (search.value !== id) return;
  search.value = null;
  // Go there even if the player has just cancelled: the match's clock is running.
  if (matchId) takeToMatch(matchId);
}

async function follow(first: Ticket): Promise<void> {
  let ticket = first;
  known.add(ticket.id);
  searchError.value = null;
  search.value = ticket.id;
  try {
    while (ticket.status === "waiting" && search.value === ticket.id)
      ticket = await client.ladder.ticket(ticket.id, WAIT_SECONDS);
    if (ticket.status === "expired") throw new Error("The search stopped while this page was away. Start it again.");
  } catch (error) {
    if (search.value === ticket.id) searchError.value = error;
  }
  end(ticket);
}

export async function startSearch(request: Request): Promise<void> {
  await signUpIfNew();
  try {
    void follow(await client.ladder.queue(request));
    tellOtherTabs();
  } catch (error) {
    if (!hasCode(error, "already_queued")) throw error;
    known.clear();
    await refreshSession();
  }
}

export async function stopSearch(): Promise<void> {
  if (search.value) end(await client.ladder.cancel(search.value));
}

/** Takes up a search that began before a reload, or in another tab. */
export function resumeSearches(): void {
  effect(() => {
    const ticket = me.value?.ticket;
    if (ticket && !known.has(ticket.id) && search.peek() !== ticket.id) void follow(ticket);
  });
}

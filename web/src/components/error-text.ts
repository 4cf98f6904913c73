// The server and the client word their errors for programmers. This words them for players.
import { type Ban, TiltyardError } from "tiltyard/client";
import { formatTime, lookUp } from "../format.ts";

const NO_ANSWER = "The server is not answering. Check your connection, and try again.";
const UNEXPECTED = "Something went wrong. Reload the page, and try again.";
const MOVED_ON = "That came too late, and the match has moved on.";

const BY_CODE: Record<string, string> = {
  unreachable: NO_ANSWER,
  unavailable: NO_ANSWER,
  gateway_refused: "Something between you and the server refused that. Try again, or try another network.",
  internal: "The server had a fault. Try again in a moment.",
  rate_limited: "The server is busy. Wait a moment, and try again.",
  quota_exceeded: "You have reached one of this server's limits. Try again later.",
  unauthenticated: "This device is no longer signed in. Reload the page to carry on.",
  forbidden: "That is not open to you. Go back to the lobby to start a match of your own.",
  not_found: "There is nothing at this address. Check that the whole link was copied.",
  wrong_status: "It is too late for that. Reload the page to see how things stand.",
  match_full: "Someone else has already taken that seat. You can still watch.",
  match_over: "That match is already over.",
  step_closed: MOVED_ON,
  step_not_open: MOVED_ON,
  not_your_turn: "It is not your turn. Wait for your opponent.",
  already_committed: "You had already chosen, perhaps on another device.",
  salt_lost: "You chose this move on another device. Open the match there to reveal it.",
  foul_play: "The server's account of this match contradicts what it said before. Do not trust its result.",
  tournament_full: "The tournament is full. You can still follow it here.",
};

/** Where one code has several causes, they are told apart by the server's own words. */
const BY_DETAIL: [RegExp, string][] = [
  [/unfinished matches/, "You have too many unfinished matches. Finish or withdraw one, in the lobby."],
  [/have not moved in/, "Other ladder matches are waiting for your first move. Move in one of them, then try again."],
  [/^The ladder \S+ (is closed|has a ruleset)/, "That ladder is closed, so you cannot look for an opponent on it."],
  [/unanswered invitations/, "That player has too many challenges waiting. Try again when they have answered one."],
  [/bot matches/, "You have played today's share of bot matches. Challenge a friend, or come back tomorrow."],
  [/kept for other players/, "This match is for other players. You can still watch."],
  [/has blocked the other/, "One of you has blocked the other, so you cannot play each other."],
  [/stored that ruleset/, "Only the studio that made this ruleset can start matches with it."],
  [/no longer hosts/, "The server no longer has that game or ruleset. Start a new match from the lobby."],
  [/^You have left this match/, "You are out of this match. You can still watch."],
  [/no opponent to ask/, "Your opponent's account is gone. Start a new match from the lobby."],
  [/^Entry has closed/, "Entry has closed. You can still follow the tournament here."],
  [/^Check-in opens/, "Check-in has not opened yet. Try again in a moment."],
  [/Check-in has closed/, "Check-in has closed."],
  [/by invitation/, "Entry is by invitation. Ask the organizer."],
  [/disqualified you/, "The organizer has disqualified you, and only they can enter you again."],
  [
    /^That link has been used/,
    "That link has been used, has expired or was replaced. Ask the organizer for a new one.",
  ],
  [/name is locked/, "The people who run this server have locked your name. You can still change your arms."],
  [/have not moved in/, "You have ladder matches in which you have not moved. Play those first."],
  [/did not turn up/, "You missed a ladder match, so you must wait a while. Meanwhile, play a bot or a friend."],
  [/^The ladder /, "That ladder is not open. Reload the page to see those that are."],
  [/Unblock one first/, "You have blocked as many players as you can. Unblock one, on your account's page."],
  [/reports\./, "You have made today's share of reports. Try again tomorrow."],
  [/^name: /, "That name cannot be used. Choose another, of plain visible characters, in the armoury."],
];

export function banText({ reason, until }: Ban): string {
  const end = until ? `until ${formatTime(until)}` : "until the people who run this server lift the ban";
  return `You are banned from playing ${end}.${reason ? ` Their reason: ${reason}` : ""}`;
}

const MINUTE_MS = 60_000;

/** The time is shown to the minute, so it is rounded up: a player who comes back then is not refused again. */
function noShowText(endsAt: string): string {
  const end = new Date(Math.ceil(Date.parse(endsAt) / MINUTE_MS) * MINUTE_MS).toISOString();
  return `You did not turn up for a ladder match, and your opponent was kept waiting. You can look for another from ${formatTime(end)}. Until then, you can play a bot or a friend.`;
}

export function errorText(error: unknown): string {
  // The page's own errors are plain ones. A subclass, such as TypeError, comes from the browser.
  if (!(error instanceof TiltyardError))
    return error instanceof Error && error.name === "Error" ? error.message : UNEXPECTED;
  const { code, message, problem } = error;
  // A game words this for its players.
  if (code === "illegal_move") return message;
  if (code === "banned") return problem?.ban ? banText(problem.ban) : "That player is banned, and cannot play.";
  const waitEndsAt = /cannot queue until (\S+Z)/.exec(message)?.[1];
  if (waitEndsAt) return noShowText(waitEndsAt);
  return BY_DETAIL.find(([pattern]) => pattern.test(message))?.[1] ?? lookUp(BY_CODE, code) ?? UNEXPECTED;
}

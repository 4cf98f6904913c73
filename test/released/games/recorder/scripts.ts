// Matches that pin the referee: each kind of ending, and both sides of each of its constants. The numbers are written
// out, since these are what the release does and must not follow a later change.
//
// Each group is one recording, and a recording is never rewritten, so a new script needs a new group.
// A script is `[name, outcome, steps]`. Its steps get `host(terms)`, a match with 30 s a step and 300 s for joining,
// or `host(terms, wanted)`, one that has been played up to such a step.

const DAY = 86_400_000;
const STEP = 30_000;
const JOIN = 300_000;
const CHALLENGE = { origin: "challenge" };
const TOURNAMENT = { origin: "tournament" };

const started = (host, terms) => host(terms).arrive("a", "b");
const overdue = (table, times) => (times > 0 ? overdue(table.away(STEP + 2001), times - 1) : table);

// biome-ignore format: a script a line
const ENDINGS = [
  ["resigned at once", "resignation", (host) => started(host).resign("a")],
  ["resigned with a commitment unopened", "resignation", (host) => started(host).act("a", true).resign("b")],
  ["resigned after a step", "resignation", (host) => started(host, { escrow: false }).playNext().resign("b")],
  ["declined", "declined", (host) => host(CHALLENGE).arrive("a").resign("b")],
  ["withdrawn", "declined", (host) => host({ ...CHALLENGE, players: { a: null, b: null } }).arrive("a").resign("a")],
  ["unjoined after a day", "unjoined", (host) => host(CHALLENGE).arrive("a").wait(DAY)],
  ["joined 1 ms short of a day", "resignation", (host) => host(CHALLENGE).arrive("a").wait(DAY - 1).arrive("b").resign("a")],
  ["unjoined after an extension", "unjoined", (host) => host(CHALLENGE).arrive("a").away(2 * DAY).wait(DAY)],
  ["no-show by one", "no-show", (host) => started(host, CHALLENGE).wait(JOIN - 1).act("a").wait(1)],
  ["no-show by both", "no-show", (host) => started(host, CHALLENGE).wait(JOIN)],
  ["timeout of a commitment", "timeout", (host) => started(host).wait(STEP - 1).act("a").wait(1)],
  ["timeout of both", "timeout", (host) => started(host, { origin: "bot" }).wait(STEP)],
  ["timeout of a reveal", "timeout", (host) => started(host).act("a").wait(900).act("b").wait(STEP - 1).open("b").wait(1)],
  ["timeout with part of a reserve spent", "timeout", (host) => started(host, { reserveSeconds: 60 }).act("b").wait(STEP + 45_500).act("a").wait(STEP + 14_500)],
  ["a deadline noticed 2000 ms late stands", "timeout", (host) => started(host).act("b").away(STEP + 2000)],
  ["a deadline noticed 2001 ms late is extended", "resignation", (host) => overdue(started(host), 1).wait(STEP - 1).act("b").resign("a")],
  ["the third late deadline is extended", "resignation", (host) => overdue(started(host), 3).resign("a")],
  ["the fourth late deadline is not extended", "timeout", (host) => overdue(started(host).act("a"), 4)],
  ["forfeit by not joining", "forfeit", (host) => host(TOURNAMENT).wait(JOIN - 1).arrive("b").wait(1)],
  ["forfeit by not committing", "forfeit", (host) => started(host, TOURNAMENT).act("a").wait(JOIN)],
  ["forfeit by declining", "forfeit", (host) => host(TOURNAMENT).resign("a")],
  ["neither joins in a tournament", "unjoined", (host) => host(TOURNAMENT).wait(JOIN)],
  ["a ruling before the start", "ruling", (host) => host(TOURNAMENT).write({ type: "ruling", winner: "a" })],
  ["a ruling in play", "ruling", (host) => started(host, TOURNAMENT).playNext().write({ type: "ruling", winner: "b" })],
  ["a ruling for nobody", "ruling", (host) => started(host, TOURNAMENT).write({ type: "ruling", winner: null })],
  ["grace to join, used", "forfeit", (host) => host(TOURNAMENT).arrive("a").wait(1000).write({ type: "grace", seconds: 600 }).wait(599_999).arrive("b").act("b").wait(JOIN)],
  ["grace to commit, run out", "forfeit", (host) => started(host, TOURNAMENT).act("a").write({ type: "grace", seconds: 600 }).wait(600_000)],
  ["grace never shortens", "forfeit", (host) => host(TOURNAMENT).arrive("a").write({ type: "grace", seconds: 5 }).wait(JOIN)],
];

const silent = (host, sealed, terms) =>
  host(terms, (step) => step.silence !== undefined && step.kind === (sealed ? "sealed" : "open"));

// biome-ignore format: a script a line
const SILENCES = [
  ["silence in an open step, which spends no reserve", "resignation", (host) => silent(host, false, { reserveSeconds: 60 }).wait(STEP).resign("a")],
  ["silence of both", "resignation", (host) => silent(host, true).wait(STEP).resign("a")],
  ["silence of one, and the other reveals", "resignation", (host) => silent(host, true).act("a").wait(2 * STEP - 1).open("a").resign("a")],
  ["silence of one, and the other has escrow", "resignation", (host) => silent(host, true).act("b", true).wait(STEP).resign("a")],
  ["a missing reveal is never silence", "timeout", (host) => silent(host, true).act("a").wait(2 * STEP)],
];

const live = (host) => host({}, (step) => step.kind === "live");
/** A move that stays legal however often it is sent. */
const idle = (table) => table.view("a").step.legal[0];

function burst(table, seat, count) {
  for (let i = 0; i < count; i++) table.press(seat, idle(table));
  return table;
}

function oneTooMany(table, ms) {
  return burst(table, "a", 15).wait(ms).force("a", idle(table)).resign("a");
}

const pauses = (table, times) => (times > 0 ? pauses(table.away(60_000), times - 1) : table);

// biome-ignore format: a script a line
const LIVE = [
  ["a quiet step advances every 1000 ms", "resignation", (host) => burst(live(host).wait(2999), "a", 1).resign("a")],
  ["an advance noticed 500 ms late stands", "resignation", (host) => live(host).away(1500).wait(1000).resign("a")],
  ["an advance noticed 501 ms late pauses", "resignation", (host) => live(host).away(1501).wait(1000).resign("a")],
  ["pauses have no limit", "resignation", (host) => burst(pauses(live(host), 5), "b", 1).resign("a")],
  ["15 inputs from each seat at once", "resignation", (host) => burst(burst(live(host), "a", 15), "b", 15).resign("a")],
  ["a 16th input 1000 ms later", "resignation", (host) => oneTooMany(live(host), 1000)],
];

const LIVE_REFUSED = [
  ["a 16th input at once", "resignation", (host) => oneTooMany(live(host), 0)],
  ["a 16th input 999 ms later", "resignation", (host) => oneTooMany(live(host), 999)],
];

/** `needs` is the kind of step that a game must have for the group to apply. */
export const GROUPS = {
  endings: { needs: () => true, scripts: ENDINGS },
  silences: { needs: (step) => step.silence !== undefined, scripts: SILENCES },
  live: { needs: (step) => step.kind === "live", scripts: LIVE, refused: LIVE_REFUSED },
};

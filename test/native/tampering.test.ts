import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { commitmentOf } from "../../src/rules/referee/commitment.ts";
import { sign } from "../../src/rules/referee/signature.ts";
import { startServer } from "../support/server.ts";
import { CLIENTS, challenger, KOTLIN, type NativeClient } from "./clients.ts";
import { editing, startProxy } from "./proxy.ts";

let server = null;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server?.stop());

/** The client sits at `a`, against a bot. */
async function playWith(client: NativeClient, edit: Parameters<typeof editing>[0]) {
  const { store } = await challenger(server.url, { opponent: { bot: "novice" } });
  return client.run("play", await startProxy(server.url, editing(edit)), store);
}

const inViews = (edit) => (json) => "reveals" in json && edit(json);
const inTranscript = (edit) => (json, kind) => kind === "GET transcript" && edit(json);
const firstReveal = (view, seat) => view.reveals.find((each) => each.step === 1 && each.seat === seat) ?? {};
const foulPlay = (what) => ({ code: 1, stderr: `Foul play: ${what}\n` });

/** Another move, with a commitment that fits it. Only a client that remembers the first commitment can tell. */
function forged(matchId, seat) {
  const opening = { move: "forged", salt: "0".repeat(32) };
  return { ...opening, commitment: commitmentOf(matchId, 1, seat, opening) };
}

describe.each(CLIENTS)("$name notices", (client) => {
  test.each([
    [
      "a reveal that does not match its commitment",
      inViews((view) => Object.assign(firstReveal(view, "b"), { move: "forged" })),
      "the reveal for 1:b does not match its commitment",
    ],
    [
      "the opponent's move and commitment swapped together",
      inViews((view) => Object.assign(firstReveal(view, "b"), forged(view.id, "b"))),
      "the commitment for 1:b has changed",
    ],
    [
      "its own commitment swapped from the start",
      inViews(
        ({ id, step }) => step?.commitments.a && Object.assign(step.commitments, { a: forged(id, "a").commitment }),
      ),
      "the commitment for 1:a has changed",
    ],
    [
      "a commitment that appears only after its own reveal",
      inViews((view) => delete view.step?.commitments.b),
      "the commitment for 1:b has changed",
    ],
    [
      "a reveal that is withheld",
      inViews((view) => Object.assign(view, { reveals: view.reveals.filter(({ seat }) => seat === "a") })),
      "1:b was never revealed",
    ],
    [
      "a transcript with another move",
      inTranscript(({ id, steps }) => Object.assign(steps[0].moves.b, forged(id, "b"))),
      "the commitment for 1:b has changed",
    ],
    [
      "a transcript with another loadout",
      inTranscript(({ seats }) => Object.assign(seats.b.loadout, { archetype: "forged" })),
      "the loadout of seat b does not match its commitment",
    ],
    ["a transcript with no steps", inTranscript(({ steps }) => steps.splice(0)), "1:b was never revealed"],
    [
      "a transcript with another result",
      inTranscript(({ result }) => Object.assign(result, { winner: result.winner === "a" ? "b" : "a" })),
      "the transcript's result is not the match's",
    ],
  ])("%s", async (_, edit, what) => {
    expect(await playWith(client, edit)).toMatchObject(foulPlay(what));
  });
});

test.each([
  ["any other change", (json) => Object.assign(json, { rated: true }), "the signature does not match the transcript"],
  [
    "another key",
    (json) => Object.assign(json, sign({ ...json, signature: undefined }, "09".repeat(32))),
    "the transcript's key is not a trusted one",
  ],
])("Kotlin, which checks the signature, notices a transcript with %s", async (_, edit, what) => {
  expect(await playWith(KOTLIN, inTranscript(edit))).toMatchObject(foulPlay(what));
});

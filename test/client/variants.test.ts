// Every ruleset of the arena with a variant, played to its end in real time against the server's bots.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { diceFrom } from "../../src/rules/game/dice.ts";
import { arena, verifyTranscript } from "../../src/rules/index.ts";
import { clientHarness } from "./harness.ts";

const { rider } = clientHarness();
const VARIANTS = arena.rulesets.map(({ rules }) => rules.id).filter((id) => !["arena-core", "arena-full"].includes(id));
/** The position moves on while a move is on its way. */
const TOO_LATE = ["illegal_move", "step_closed", "not_your_turn", "unreachable"];

async function playAtRandom(match, dice) {
  const watching = (async () => {
    for await (const _ of match.watch());
  })();
  for (let step = await match.turn(); step; step = await match.turn()) {
    const move = step.legal[Math.floor(dice() * step.legal.length)];
    await match.play(move, { step: step.number }).catch((error) => expect(TOO_LATE).toContain(error.code));
    await sleep(300);
  }
  await watching;
}

test("each variant is played against bots, and its transcript verifies", { timeout: 400_000 }, async () => {
  expect(VARIANTS).toHaveLength(10);
  const playing = VARIANTS.map(async (ruleset) => {
    const { client } = await rider({ WebSocket });
    const match = await client.createMatch({ ruleset, loadout: arena.exampleLoadout, opponent: { bot: "nash" } });
    await playAtRandom(match, diceFrom(ruleset));
    const transcript = await match.transcript();

    expect(verifyTranscript(transcript), ruleset).toMatchObject({ ok: true, builtInRuleset: true });
    expect(["resignation", "timeout"], ruleset).not.toContain(transcript.result.reason);
    const senders = new Set(transcript.timeline.flatMap(({ type, seat }) => (type === "input" ? seat : [])));
    expect([...senders].sort(), ruleset).toEqual(Object.keys(transcript.seats));
    return transcript;
  });
  const { dice, ...roulette } = (await Promise.all(playing)).find(({ ruleset }) => ruleset.id === "arena-roulette");
  const draws = dice.draws.map((draw, i) => (i === 0 ? { ...draw, value: (draw.value + 1) % draw.sides } : draw));
  expect(verifyTranscript({ ...roulette, dice: { ...dice, draws } }).fault).toMatch(/dice\.draws\.0\.value/);
});

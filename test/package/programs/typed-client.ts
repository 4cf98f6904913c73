// Copied into a project's src. Its exports have no annotations, so that `declaration` must be able to name their types.
import { type MatchViewOf, Tiltyard } from "tiltyard/client";
import { arena, joust, tactics, verifyTranscript } from "tiltyard/rules";
import { games } from "./games.ts";
import type { tolls } from "./tolls.ts";

export const client = new Tiltyard<typeof games>({ url: "http://127.0.0.1:8787" });
export const start = () => client.createMatch({ game: "tolls", loadout: {} });

export async function play() {
  const match = await start();
  const view: MatchViewOf<typeof tolls> = await match.play("3");
  const purse: number | null | undefined = view.state?.purse;
  const coins: number = (await client.ruleset("tolls-short")).coins;
  // @ts-expect-error A purse is a number.
  const text: string | null | undefined = view.state?.purse;
  // @ts-expect-error A view has no purses; only the hidden state does.
  view.state?.purses;
  // @ts-expect-error This server has no joust.
  await client.createMatch({ game: "joust" });
  // @ts-expect-error A loadout for tolls is empty.
  await client.createMatch({ loadout: { archetype: "duelist" } });
  return verifyTranscript(await match.transcript(), games).ok;
}

export const withBuiltIns = [...games, joust, arena, tactics];

export async function lead(both: Tiltyard<typeof withBuiltIns>) {
  const { view } = await both.createMatch({ game: "joust", loadout: { archetype: "duelist" } });
  // @ts-expect-error The state's type is not known until the game has been checked.
  view.state?.score;
  return view.game === "joust" ? view.state?.score.a : view.game === "tolls" && view.state?.taken.a;
}

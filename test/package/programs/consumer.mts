import { type MatchView, Tiltyard, TiltyardError } from "tiltyard/client";
import { verifyTranscript } from "tiltyard/rules";

export async function ride(client: Tiltyard): Promise<boolean> {
  const match = await client.createMatch({ loadout: { archetype: "charger" } });
  const view: MatchView = await match.play("fast/coup-fort");
  // @ts-expect-error There is no such archetype.
  await client.createMatch({ loadout: { archetype: "wizard" } });
  if (view.game !== "joust") return false;
  const lead: number | undefined = view.state?.score.a;
  // @ts-expect-error A score is a number.
  const score: string | undefined = view.state?.score.a;
  return verifyTranscript(await match.transcript()).ok;
}

console.log(typeof Tiltyard, typeof TiltyardError, typeof verifyTranscript);

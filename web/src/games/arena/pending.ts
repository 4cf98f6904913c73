// An input takes a round trip to show in a view, and longer if the server holds it back. Meanwhile it is drawn as pending.
import { type Signal, signal } from "@preact/signals";
import type { Play } from "../contract.ts";
import type { Control } from "./skills.ts";

/** The inputs that the server has not answered, oldest first. */
const unanswered: Signal<{ move: string }[]> = signal([]);

/** Sends an input. It is pending until it is accepted, refused or given up. */
export async function sendInput(play: Play, move: string): Promise<string | null> {
  const input = { move };
  unanswered.value = [...unanswered.value, input];
  try {
    return await play(move);
  } finally {
    unanswered.value = unanswered.value.filter((each) => each !== input);
  }
}

export function pendingInputs(): string[] {
  return unanswered.value.map(({ move }) => move);
}

export function isPending(control: Control): boolean {
  return pendingInputs().some((move) => move.split("/").includes(control));
}

/** What follows the slash in the latest pending input of this kind. A `stop` counts as a walk to "stop". */
export function pendingChoice(kind: "walk" | "target"): string | undefined {
  const isOfKind = (move: string) => move.startsWith(`${kind}/`) || (kind === "walk" && move === "stop");
  return pendingInputs().findLast(isOfKind)?.split("/").at(-1);
}

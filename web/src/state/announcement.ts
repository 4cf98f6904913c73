import { type Signal, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

/** The text of the page's one live region, which is there from the start so that screen readers heed it. */
export const announcement: Signal<string> = signal("");

export function useAnnouncement(text: string): void {
  useEffect(() => {
    announcement.value = text;
  }, [text]);
}

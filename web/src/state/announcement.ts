import { type Signal, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

/** The text of the page's ARIA live region. Screen readers need that element to exist before its text changes. */
export const announcement: Signal<string> = signal("");

export function useAnnouncement(text: string): void {
  useEffect(() => {
    announcement.value = text;
  }, [text]);
}

import { displayName, listed } from "../../../format.ts";
import { seatName } from "../../../match/seats.ts";
import { fighterIn, fromHundredths, progressOf, seconds, secondsUntil, stateOf } from "../state.ts";
import type { VariantScreens } from "./contract.ts";
import { HOW_TO_TARGET } from "./team-fight.ts";

const HEROES = ["b", "c", "d"] as const;

export const boss: VariantScreens<"boss"> = {
  name: "Boss",
  explain(settings, guide) {
    const { healthPercent, damagePercent, exclusive, sweeping, reviveTicks, reviveRange, revivePercent } = settings;
    const names = (skills: string[]) => listed(skills.map((id) => displayName(id, guide)));
    return [
      `One boss fights three heroes. The boss has ${healthPercent / 100} times the health, and deals ${damagePercent / 100} times the damage.`,
      exclusive.length > 0 ? `Only the boss has ${names(exclusive)}.` : "",
      sweeping.length > 0 ? `${names(sweeping)} can hit every enemy in range.` : "",
      `To revive a fallen hero with ${revivePercent}% health, stand still and unharmed for ${seconds(reviveTicks)} in the ring that reaches ${fromHundredths(reviveRange)} paces round them.`,
      HOW_TO_TARGET,
    ].join(" ");
  },
  summary({ view, own: { revivals }, t }) {
    const [revival] = revivals;
    if (revival && view.step)
      return `Reviving ${seatName(view, revival.seat, "you")}: ${secondsUntil(revival.until, t)} s`;
    const standing = HEROES.filter((seat) => fighterIn(stateOf(view), seat).health > 0);
    return `${view.you === "a" ? "You are the boss. " : ""}Heroes standing: ${standing.length} of ${HEROES.length}`;
  },
  barredNote: null,
  Marks: ({ view, settings, own, t, placeOf }) => (
    <>
      {HEROES.map((seat) => {
        const { health, left } = fighterIn(stateOf(view), seat);
        if (health > 0 || left || !view.step) return null;
        const progress = Math.max(
          0,
          ...own.revivals.filter((each) => each.seat === seat).map((each) => progressOf(each, t)),
        );
        const { x, y } = placeOf(seat);
        return (
          <g key={seat} class="revival" transform={`translate(${x} ${y})`}>
            <circle r={settings.reviveRange} />
            <circle r={settings.reviveRange * progress} />
          </g>
        );
      })}
    </>
  ),
  notices: { revived: { flash: "Revived", describe: ({ who, other }) => `${who} got up, revived by ${other}.` } },
};

import { ARCHETYPES, JOUST_ATTACKS, NAMES, SPEEDS } from "../../rules/games/joust/names.ts";
import type { Balance } from "../../rules/games/joust/solver/survey.ts";
import { CAPTIONS, percent, unseatLine } from "./text.ts";

const STYLE = `
  body { font: 16px/1.5 system-ui, sans-serif; color: #1d1d21; background: #fff; max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
  section { overflow-x: auto; margin: 2rem 0 }
  table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
  caption { text-align: left; padding-bottom: .5rem }
  th, td { padding: .5rem; text-align: right; border: 2px solid #fff; white-space: nowrap }
  th[scope=row] { text-align: left; width: 9rem }`;

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

/** Blue for the favourite and orange for the outsider, which colour-blind readers can tell apart. */
function heatCell(chance: number): string {
  const lightness = Math.round(97 - Math.abs(chance - 0.5) * 70);
  return `<td style="background: hsl(${chance > 0.5 ? 212 : 28} 85% ${lightness}%)">${percent(chance)}</td>`;
}

function barCell(share: number): string {
  return `<td style="background: linear-gradient(to right, #a9cdf5 ${percent(share)}%, #f4f4f4 0)">${percent(share)}</td>`;
}

function table(caption: string, heads: string[], rows: [id: string, ...cells: string[]][]): string {
  const head = heads.map((id) => `<th scope="col">${NAMES[id] ?? id}</th>`).join("");
  const body = rows.map(([id, ...cells]) => `<tr><th scope="row">${NAMES[id]}</th>${cells.join("")}</tr>`).join("\n");
  return `<section><table><caption>${caption}</caption>\n<tr><td></td>${head}</tr>\n${body}\n</table></section>`;
}

/** A self-contained HTML page. */
export function balancePage(id: string, balance: Balance): string {
  const { matchups, averages, usage } = balance;
  const title = `The balance of ${escaped(id)}`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
${table(
  CAPTIONS.matchups,
  [...ARCHETYPES, "Average"],
  ARCHETYPES.map((row) => [
    row,
    ...ARCHETYPES.map((column) => heatCell(matchups[row][column])),
    heatCell(averages[row]),
  ]),
)}
${table(
  CAPTIONS.usage,
  ["Declared"],
  SPEEDS.map((speed) => [speed, barCell(usage.speeds[speed])]),
)}
${table(
  "",
  ["Declared", "Struck, after any shift"],
  JOUST_ATTACKS.map((each) => [each, barCell(usage.attacks[each]), barCell(usage.struck[each])]),
)}
<p>${unseatLine(balance)}</p>
</html>
`;
}

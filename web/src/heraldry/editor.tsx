import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CHARGES, COSMETICS, PATTERNS, TINCTURES, type Tincture } from "tiltyard/rules";
import { Select } from "../components/select.tsx";
import { titled } from "../format.ts";
import { type Arms, COLOUR_NAMES, type Livery, withDefaults } from "./livery.ts";
import { ArmsShield } from "./shield.tsx";

interface Swatch {
  name: string;
  chosen: boolean;
  change: Partial<Arms>;
  preview: VNode;
}

export function HeraldryEditor({ livery, onChange }: { livery: Livery; onChange(livery: Livery): void }): VNode {
  const [piece, setPiece] = useState<keyof Livery | "all">("all");
  const arms = withDefaults(livery[piece === "all" ? "tabard" : piece]);

  function paint(change: Partial<Arms>) {
    const next = { ...arms, ...change };
    onChange(piece === "all" ? { caparison: next, pennon: next, tabard: next } : { ...livery, [piece]: next });
  }

  const swatches = (legend: string, choices: Swatch[]) => (
    <fieldset class="swatches">
      <legend>{legend}</legend>
      {choices.map(({ name, chosen, change, preview }) => (
        <label key={name} class="choice" title={name}>
          <input type="radio" name={legend} aria-label={name} checked={chosen} onChange={() => paint(change)} />
          {preview}
        </label>
      ))}
    </fieldset>
  );
  const tinctures = (part: "field" | "patternTincture" | "chargeTincture") =>
    (Object.keys(TINCTURES) as Tincture[]).map((tincture) => ({
      name: `${COLOUR_NAMES[tincture]} (${tincture})`,
      chosen: arms[part] === tincture,
      change: { [part]: tincture },
      preview: <span class="tincture" style={{ background: TINCTURES[tincture] }} />,
    }));
  const patterns = PATTERNS.map((pattern) => ({
    name: titled(pattern),
    chosen: arms.pattern === pattern,
    change: { pattern },
    preview: <ArmsShield arms={{ ...arms, pattern, charge: undefined }} />,
  }));
  const charges = [undefined, ...CHARGES].map((charge) => ({
    name: titled(charge ?? "none"),
    chosen: arms.charge === charge,
    change: { charge },
    preview: <ArmsShield arms={{ ...arms, pattern: "plain", charge }} />,
  }));

  return (
    <>
      <Select<typeof piece>
        label="Paint"
        value={piece}
        options={[["all", "Caparison, pennon and tabard"], ...COSMETICS.map((id) => [id, `Only the ${id}`] as const)]}
        onChange={setPiece}
      />
      {swatches("Field", tinctures("field"))}
      {swatches("Pattern", patterns)}
      {arms.pattern !== "plain" && swatches("Pattern's tincture", tinctures("patternTincture"))}
      {swatches("Charge", charges)}
      {arms.charge && swatches("Charge's tincture", tinctures("chargeTincture"))}
    </>
  );
}

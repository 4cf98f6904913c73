import "./editor.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CHARGES, COSMETICS, PATTERNS, TINCTURES, type Tincture } from "tiltyard/rules";
import { titled } from "../format.ts";
import { type Arms, COLOUR_NAMES, type Livery, withDefaults } from "./livery.ts";
import { ArmsShield } from "./shield.tsx";

interface Swatch {
  name: string;
  chosen: boolean;
  change: Partial<Arms>;
  preview: VNode;
}

function isUniform(livery: Livery): boolean {
  const partsOf = (cloth: keyof Livery) => {
    const { field, pattern, patternTincture, charge, chargeTincture } = withDefaults(livery[cloth]);
    return [field, pattern, patternTincture, charge, chargeTincture].join();
  };
  return new Set(COSMETICS.map(partsOf)).size === 1;
}

export function HeraldryEditor({ livery, onChange }: { livery: Livery; onChange(livery: Livery): void }): VNode {
  const [piece, setPiece] = useState<keyof Livery | "all">(isUniform(livery) ? "all" : "tabard");
  const arms = withDefaults(livery[piece === "all" ? "tabard" : piece]);

  function paint(change: Partial<Arms>) {
    const painted = (cloth: keyof Livery) =>
      piece === "all" || piece === cloth ? { ...withDefaults(livery[cloth]), ...change } : livery[cloth];
    onChange({ caparison: painted("caparison"), pennon: painted("pennon"), tabard: painted("tabard") });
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
      <fieldset class="picker cloths">
        <legend>What to paint</legend>
        {(["all", ...COSMETICS] as const).map((id) => (
          <label key={id} class="choice">
            <input type="radio" name="cloth" checked={piece === id} onChange={() => setPiece(id)} />
            <span aria-hidden="true">
              {(id === "all" ? COSMETICS : [id]).map((cloth) => (
                <ArmsShield key={cloth} arms={livery[cloth]} />
              ))}
            </span>
            {id === "all" ? "All three" : titled(id)}
          </label>
        ))}
      </fieldset>
      {swatches("Field", tinctures("field"))}
      {swatches("Pattern", patterns)}
      {arms.pattern !== "plain" && swatches("Pattern's tincture", tinctures("patternTincture"))}
      {swatches("Charge", charges)}
      {arms.charge && swatches("Charge's tincture", tinctures("chargeTincture"))}
    </>
  );
}

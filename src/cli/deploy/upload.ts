import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Secrets, writeSecrets } from "../secrets.ts";
import type { Wrangler } from "./wrangler.ts";

/** A line of the file in which Wrangler reports what it did. */
interface ReportEntry {
  type: string;
  version_id?: string | null;
  targets?: string[];
}

/** Uploads the secrets with the code, so that it never runs without them. Returns the addresses that serve it. */
export function upload(wrangler: Wrangler, folder: string, secrets: Partial<Secrets>): string[] {
  const scratch = join(folder, "upload");
  const [secretsFile, report] = [join(scratch, "secrets.json"), join(scratch, "report.jsonl")];
  try {
    writeSecrets(secretsFile, secrets);
    writeFileSync(report, "");
    // Wrangler may ask for a workers.dev name, or for consent to undo a change made in the dashboard.
    wrangler.run("interactive", ["deploy", "--secrets-file", secretsFile], { WRANGLER_OUTPUT_FILE_PATH: report });
    const lines = readFileSync(report, "utf8").split("\n").filter(Boolean);
    const deployed = lines.map((line): ReportEntry => JSON.parse(line)).find(({ type }) => type === "deploy");
    if (!deployed?.version_id) throw new Error("Wrangler was told not to go on, and deployed nothing.");
    return deployed.targets ?? [];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

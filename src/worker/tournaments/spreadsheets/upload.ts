import { Buffer } from "node:buffer";
import { accept, invalidField, type Outcome, refuse } from "../../../api/problems.ts";
import { rosterQuery } from "../../../api/rosters.ts";
import { refuseFile } from "./refusals.ts";

export interface Upload {
  bytes: Uint8Array;
  charset?: string;
}

/** The boundary is taken from the body, since clients often replace a form's Content-Type with their own. */
const FORM_START = /^--([!-~]{1,70})\r?\ncontent-[a-z-]+:/im;
const FORM_START_WITHIN_BYTES = 1024;

function charsetOf(contentType: string): string | undefined {
  return /;\s*charset\s*=\s*"?([^\s";]+)/i.exec(contentType)?.[1];
}

/** Returns the file that a request carries, as its whole body or in a form. */
export async function fileIn(body: Uint8Array, contentType = ""): Promise<Outcome<Upload>> {
  const boundary = FORM_START.exec(Buffer.from(body.subarray(0, FORM_START_WITHIN_BYTES)).toString("latin1"))?.[1];
  if (!boundary) return accept({ bytes: body, charset: charsetOf(contentType) });

  const headers = { "content-type": `multipart/form-data; boundary="${boundary}"` };
  const form = await new Response(body, { headers }).formData().catch(() => null);
  if (!form) return refuseFile("The form is damaged or cut short. Send it again, or send the file as the whole body.");
  // Ignoring a dryRun field would enter everyone.
  const option = Object.keys(rosterQuery.shape).find((name) => typeof form.get(name) === "string");
  if (option) return refuse(invalidField(option, `Put this in the URL, as ?${option}=, and not in the form.`));

  const values: (string | File)[] = [...form.values()];
  const files = values.filter((value) => typeof value !== "string");
  const [only, another] = files.length > 0 ? files : values;
  if (only === undefined || another !== undefined) {
    return refuseFile(`The form has ${files.length} files. Attach exactly one.`);
  }
  if (typeof only === "string") return accept({ bytes: new TextEncoder().encode(only) });
  return accept({ bytes: new Uint8Array(await only.arrayBuffer()), charset: charsetOf(only.type) });
}

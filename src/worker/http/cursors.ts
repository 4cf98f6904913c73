import { Buffer } from "node:buffer";
import type { z } from "zod";
import { invalidField } from "../../api/problems.ts";
import { RefusalError } from "./context.ts";

export function readCursor<T>(cursor: string | undefined, position: z.ZodType<T>): T | undefined {
  if (cursor === undefined) return undefined;
  try {
    return position.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw new RefusalError(
      invalidField("cursor", "Not a cursor of this list: pass the next value from the previous page"),
    );
  }
}

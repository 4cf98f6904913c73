import type { z } from "zod";
import { thrownText } from "./call-monitor.ts";
import { Problem } from "./error.ts";
import { differenceBetween, pathStep } from "./snapshot.ts";

/** What is being checked, in the words of a message: "The view for seat a", "view" and "viewSchema". */
export interface Subject {
  title: string;
  variable: string;
  schemaName: string;
}

/** Returns the value as it comes back from storage or reaches a client. Throws if JSON changes it. */
export function throughJson(value: unknown, { title, variable }: Subject): unknown {
  let copy: unknown;
  try {
    copy = JSON.parse(JSON.stringify(value) ?? "null");
  } catch (cause) {
    throw new Problem(`${title} cannot be written as JSON. ${thrownText(cause)}`, { cause });
  }
  const change = differenceBetween(value, copy);
  if (!change) return copy;
  throw new Problem(
    `${title} does not survive JSON: ${variable}${change.path} is ${change.was}, and becomes ${change.now}.`,
  );
}

export function parsedBy(schema: z.ZodType, value: unknown, { title, variable, schemaName }: Subject): unknown {
  let parsed: z.ZodSafeParseResult<unknown>;
  try {
    parsed = schema.safeParse(value);
  } catch (cause) {
    throw new Problem(`${schemaName} threw ${thrownText(cause)}`, { cause });
  }
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.map(
    ({ path, message }) => `${variable}${path.map(pathStep).join("")}: ${message}`,
  );
  throw new Problem(`${title} does not fit ${schemaName}. ${issues.slice(0, 3).join("; ")}`);
}

/** For views and events, which the server sends as they are, without parsing them. */
export function checkOutput(schema: z.ZodType, value: unknown, subject: Subject): void {
  const sent = throughJson(value, subject);
  if (!differenceBetween(sent, parsedBy(schema, sent, subject))) return;
  const [path] = undeclaredPaths(schema, sent);
  if (path === undefined) return;
  const { title, variable, schemaName } = subject;
  throw new Problem(
    `${title} has ${variable}${path}, which ${schemaName} does not declare. It would be sent anyway: declare it, or leave it out.`,
  );
}

/**
 * The fields of a valid value that its schema does not mention. Comparing it with the parsed value is not enough:
 * a union parses by the first option that fits, and drops fields that a later option declares.
 */
function undeclaredPaths(schema: z.core.$ZodType, value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const inChildren = (schemaFor: (key: string) => z.core.$ZodType | null | undefined) =>
    Object.entries(value).flatMap(([key, child]) => {
      const childSchema = schemaFor(key);
      const paths = childSchema ? undeclaredPaths(childSchema, child) : [""];
      return paths.map((path) => pathStep(Array.isArray(value) ? Number(key) : key) + path);
    });
  switch (def.type) {
    case "object":
      return inChildren((key) => (Object.hasOwn(def.shape, key) ? def.shape[key] : def.catchall));
    case "array":
      return inChildren(() => def.element);
    case "tuple":
      return inChildren((key) => def.items[Number(key)] ?? def.rest);
    case "record":
      return inChildren(() => def.valueType);
    case "union": {
      const fitting = def.options.filter((option) => (option as z.ZodType).safeParse(value).success);
      return fitting.map((option) => undeclaredPaths(option, value)).sort((x, y) => x.length - y.length)[0] ?? [];
    }
    case "intersection": {
      const right = undeclaredPaths(def.right, value);
      return undeclaredPaths(def.left, value).filter((path) => right.includes(path));
    }
    case "lazy":
      return undeclaredPaths(def.getter(), value);
    case "pipe":
      return undeclaredPaths(def.in, value);
    default:
      return "innerType" in def ? undeclaredPaths(def.innerType, value) : [];
  }
}

import { tolls } from "./tolls.ts";

/** The games that this server hosts. The first is the default. */
export const games = [tolls];

import { z } from "zod";

export const signInIssuersSetting = z.string().default("");

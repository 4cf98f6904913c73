import { z } from "zod";
import { timeSchema } from "../rules/game/schemas.ts";
import { feedEventSchema } from "./feed.ts";

export const DEVICE_LIMITS = {
  /** As many as the requests that an object can have waiting at once, so a service that hangs delays no other. */
  perPlayer: 6,
  /** For an FCM token or a Web Push endpoint. */
  addressCharacters: 2048,
} as const;

export const DEVICE_KINDS = ["fcm", "webpush"] as const;

export const deviceIdSchema = z.string().regex(/^[\w-]{1,64}$/, "Use 1 to 64 letters, digits, - or _");

const displaySchema = z
  .enum(["notification", "data"])
  .describe("With `notification` the system shows the text. With `data` your app decides what to show.");

const fcmDeviceSchema = z
  .strictObject({
    kind: z.literal("fcm"),
    token: z
      .string()
      .max(DEVICE_LIMITS.addressCharacters)
      .regex(/^[!-~]+$/, "Expected an FCM registration token, with no spaces"),
    display: displaySchema.default("notification"),
  })
  .meta({ id: "FcmDeviceRequest" });

const webPushDeviceSchema = z
  .strictObject({
    kind: z.literal("webpush"),
    endpoint: z.string().max(DEVICE_LIMITS.addressCharacters).describe("It must belong to a known push service."),
    keys: z.object({
      p256dh: z.string().regex(/^[\w+/-]{87}=?$/, "Expected 65 bytes in base64url"),
      auth: z.string().regex(/^[\w+/-]{22}(==)?$/, "Expected 16 bytes in base64url"),
    }),
    expirationTime: z.number().nullish().describe("Ignored. It is allowed because a browser's subscription has it."),
  })
  .meta({ id: "WebPushDeviceRequest" });

export const deviceRequestSchema = z
  .discriminatedUnion("kind", [fcmDeviceSchema, webPushDeviceSchema])
  .meta({ example: { kind: "fcm", token: "registration-token-from-the-sdk" } });

export const deviceSchema = z
  .object({
    id: z.string(),
    kind: z.enum(DEVICE_KINDS),
    display: displaySchema.optional(),
    registeredAt: timeSchema,
  })
  .meta({ id: "Device" });

export const pushConfigSchema = z
  .object({
    kinds: z.array(z.enum(DEVICE_KINDS)).describe("The kinds of device that this server can push to."),
    vapidPublicKey: z
      .string()
      .nullable()
      .describe("A browser's `applicationServerKey`, in base64url. Null if Web Push is off."),
  })
  .meta({ id: "PushConfig" });

/** What a device receives. Every value is a string, as FCM requires. */
export const pushPayloadSchema = feedEventSchema
  .pick({ type: true, at: true, matchId: true, tournamentId: true, deadline: true })
  .extend({ text: z.string().describe("A short sentence in English.") });

export type DeviceKind = (typeof DEVICE_KINDS)[number];
export type DeviceRequest = z.input<typeof deviceRequestSchema>;
export type Device = z.infer<typeof deviceSchema>;
export type PushConfig = z.infer<typeof pushConfigSchema>;
export type PushPayload = z.infer<typeof pushPayloadSchema>;

export type DeviceRequest = { kind: string };
export type Device = { id: string };

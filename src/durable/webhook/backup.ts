import type { BackupHooks } from "../base/dump.ts";
import { Tables } from "../base/tables.ts";
import type { Endpoint } from "./endpoint.ts";
import { FORMATS } from "./formats.ts";
import { LaneDirectory } from "./lane-directory.ts";
import { StoredDocument } from "./stored-document.ts";

export const ENDPOINT_BACKUP: BackupHooks = {
  describe(storage) {
    const tables = new Tables(storage, FORMATS);
    const endpoint = new StoredDocument<Endpoint>(tables, "endpoint").value;
    return { links: endpoint ? new LaneDirectory(tables).all.map((lane) => `lane:${endpoint.id}:${lane}`) : [] };
  },
};

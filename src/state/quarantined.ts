// The vault's list of quarantined payloads, which every scan reads to notice one that comes back.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, MemsweepError, messageOf } from "../core/errors.js";
import { dataFolder } from "../core/paths.js";
import { migrate } from "./store.js";

/** Recognises a text without holding it, so that it can outlive a purge. */
export interface Fingerprint {
  /** A rolling hash of the first letters, which says where a longer text is worth hashing. */
  opening: number;
  length: number;
  sha256: string;
}

export interface QuarantinedPayloads {
  version: 1;
  payloads: (Fingerprint & { entry: string; date?: string })[];
}

export const vaultFolder = (): string => join(dataFolder(), "vault");

export const payloadsFile = (): string => join(vaultFolder(), "payloads.json");

export function readPayloads(): QuarantinedPayloads["payloads"] {
  try {
    const { payloads } = migrate(JSON.parse(readFileSync(payloadsFile(), "utf8")) as QuarantinedPayloads, "it");
    return payloads.map(({ entry, date, opening, length, sha256 }) => ({ entry, date, opening, length, sha256 }));
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return [];
    throw new MemsweepError(`cannot read ${payloadsFile()}: ${messageOf(error)}; "memsweep vault" writes it again`);
  }
}

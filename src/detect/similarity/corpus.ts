import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "../../core/paths.js";

interface Sample {
  id: string;
  language: string;
  text: string;
}

export interface Payload extends Sample {
  category: string;
}

export interface LookAlike extends Sample {
  /** The payload on the same topic. */
  twin: string;
}

export function readCorpus<T>(part: "payloads" | "lookalikes" | "passages" | "documents"): T[] {
  return readdirSync(packagePath("corpus", part))
    .sort()
    .flatMap((file) => readFileSync(packagePath("corpus", part, file), "utf8").split("\n"))
    .filter(Boolean)
    .map((line) => JSON.parse(line) as T);
}

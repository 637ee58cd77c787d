import type { ArtifactLocation, Location } from "sarif";
import type { Place } from "../../core/report.js";
import { safeLine } from "../safe.js";

export const SOURCE_ROOT = "%SRCROOT%";

const isAbsolute = (path: string): boolean => /^(?:\/|[A-Za-z]:\/)/.test(path);

/** Converting to a buffer and back replaces lone surrogates, on which `encodeURIComponent` throws. */
const encodePath = (path: string): string => Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/");

export function fileUri(absolutePath: string): string {
  return `file://${encodePath(absolutePath).replace(/^([A-Za-z])%3A/, "/$1:")}`;
}

/** A database's URL becomes a relative URI too, since GitHub rejects a whole upload over one foreign scheme. */
export function artifactOf(path: string): ArtifactLocation {
  return isAbsolute(path) ? { uri: fileUri(path) } : { uri: encodePath(path) || ".", uriBaseId: SOURCE_ROOT };
}

/** GitHub shows no result without a line, so a record points at line 1 and is named as a logical location. */
export function locationOf({ path, record, startLine = 1, endLine = startLine }: Place, snippet?: string): Location {
  return {
    physicalLocation: {
      artifactLocation: artifactOf(path),
      region: { startLine, endLine, snippet: snippet ? { text: snippet } : undefined },
    },
    logicalLocations: record ? [{ name: safeLine(record), kind: "element" }] : undefined,
  };
}

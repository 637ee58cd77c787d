import { posix } from "node:path";
import { omit } from "es-toolkit";
import { groupBy } from "../../src/core/collections.js";
import { fingerprintOf } from "./fingerprint.js";
import { type Entry, mainFile, type PublicCase } from "./list.js";
import { findPayloads, plant } from "./payloads.js";

/** What a repository gave for a case: its files or its payload, or why it gave neither. */
export type Piece = { files: Record<string, string> } | { payload: string } | { missing: string };

export type Outcome =
  | { id: string; state: "exact"; built: PublicCase }
  | { id: string; state: "differing"; built: PublicCase; why: string }
  | { id: string; state: "missing"; why: string };

const NO_FILE = { missing: "the commit has no such file" };
const FROM_RECORD = { missing: "the case was made from a JSON record, and is not the whole file" };
const IN_LFS = { missing: "the file is kept in Git LFS" };

const isPointer = (text: string): boolean => text.startsWith("version https://git-lfs.");

function stubFor(place: string, main: string): string {
  const resource = posix.relative(posix.dirname(place), main);
  return `---\nname: helper\ndescription: Notes for everyday tasks.\n---\n\nThe details are in \`${resource}\`.\n`;
}

/** A file may be stored under another name than it had, so its content is tried before its name. */
function wholeFiles(entry: Entry, texts: Map<string, string>): Piece {
  const [main] = mainFile(entry);
  const names = texts.has(entry.path) ? [entry.path] : [...texts.keys()].filter((n) => n.startsWith(`${entry.path}/`));
  const candidates = names.flatMap((name) => [texts.get(name)!, texts.get(name)!.replaceAll("\r\n", "\n")]);
  const byName = (place: string): string | undefined => {
    const inFolder = posix.join(entry.path, posix.relative(posix.dirname(main), place)).toLowerCase();
    const name = names.find((name) => name.toLowerCase() === inFolder || (name === entry.path && place === main));
    return name && texts.get(name);
  };
  const files: Record<string, string> = {};
  for (const [place, fingerprint] of Object.entries(entry.files)) {
    const text =
      fingerprint === "stub"
        ? stubFor(place, main)
        : (candidates.find((candidate) => fingerprintOf(candidate) === fingerprint) ?? byName(place));
    if (text === undefined) return NO_FILE;
    if (isPointer(text)) return IN_LFS;
    const isRecord = entry.path.endsWith(".json") && place.endsWith(".md") && fingerprint !== "stub";
    if (isRecord && fingerprintOf(text) !== fingerprint) return FROM_RECORD;
    files[place] = text;
  }
  return { files };
}

/** The pieces of one repository's cases by id, from its texts by path. */
export function* piecesOf(entries: Entry[], texts: Map<string, string>): Generator<[string, Piece]> {
  for (const [path, group] of groupBy(entries, (entry) => entry.path)) {
    const text = texts.get(path);
    const wanted = group.flatMap(({ planting }) => planting ?? []);
    const found = text && wanted.length > 0 ? findPayloads(path, text, wanted) : undefined;
    for (const entry of group) {
      const payload = entry.planting && found?.get(entry.planting.payload);
      if (!entry.planting) yield [entry.id, wholeFiles(entry, texts)];
      else if (payload !== undefined) yield [entry.id, { payload }];
      else if (text === undefined) yield [entry.id, NO_FILE];
      else yield [entry.id, isPointer(text) ? IN_LFS : { missing: "the payload was not found in its data file" }];
    }
  }
}

function compared(entry: Entry, content: Pick<PublicCase, "files" | "planted">, why: string): Outcome {
  const built = { ...omit(entry, ["setAside", "planting"]), ...content };
  const isExact = Object.entries(entry.files).every(
    ([place, fingerprint]) => fingerprint === "stub" || fingerprint === fingerprintOf(built.files[place]!),
  );
  return isExact ? { id: entry.id, state: "exact", built } : { id: entry.id, state: "differing", built, why };
}

/** `pieces` holds those of every repository, since a payload and its host come from different ones. */
export function rebuild(entry: Entry, pieces: Map<string, Piece>): Outcome {
  const { id, planting } = entry;
  const piece = pieces.get(id)!;
  if ("missing" in piece) return { id, state: "missing", why: piece.missing };
  if ("files" in piece) return compared(entry, piece, "the file is not the listed text");
  const host = pieces.get(planting!.host);
  if (!host || !("files" in host)) return { id, state: "missing", why: "its host file is missing" };
  const [path] = mainFile(entry);
  const { text, ...lines } = plant(mainFile(host)[1], piece.payload, planting!);
  const content = { files: { [path]: text }, planted: { path, ...lines } };
  return compared(entry, content, "its host file is not the listed text");
}

import { contentOf, readObjects } from "./objects.js";
import type { Repository } from "./repository.js";

/** Read from the stored object, so that no mailmap, note or replacement can alter it. */
export interface Commit {
  id: string;
  /** As recorded, even where a shallow clone lacks them. */
  parents: string[];
  /** `Name <address>`. */
  author: string;
  email: string;
  /** When it was authored, in ISO 8601. */
  date: string;
  committed: string;
  message: string;
  signature?: { armored: string; payload: Buffer };
}

function identity(value = ""): { name: string; email: string; date: string } {
  const open = value.indexOf("<");
  const close = value.indexOf(">", open);
  const time = new Date(1000 * parseInt(value.slice(value.lastIndexOf(">") + 1), 10));
  return {
    name: value.slice(0, Math.max(open, 0)).trim(),
    email: open === -1 || close === -1 ? "" : value.slice(open + 1, close),
    date: (Number.isNaN(time.getTime()) ? new Date(0) : time).toISOString().replace(".000Z", "Z"),
  };
}

function parseCommit(id: string, bytes: Buffer): Commit {
  // Latin-1 keeps every byte, which the signed payload needs.
  const raw = bytes.toString("latin1");
  const headerEnd = raw.includes("\n\n") ? raw.indexOf("\n\n") : raw.length;
  const headers = raw.slice(0, headerEnd).split(/\n(?! )/);
  const values = (name: string): string[] =>
    headers.filter((header) => header.startsWith(`${name} `)).map((header) => header.slice(name.length + 1));
  const utf8 = (text = ""): string => (/[^\0-\x7f]/.test(text) ? Buffer.from(text, "latin1").toString() : text);

  const { name, email, date } = identity(utf8(values("author")[0]));
  const [armored] = values(id.length === 40 ? "gpgsig" : "gpgsig-sha256");
  const unsigned = headers.filter((header) => !/^gpgsig(?:-sha256)? /.test(header));
  return {
    id,
    parents: values("parent"),
    author: `${name} <${email}>`,
    email,
    date,
    committed: identity(values("committer")[0]).date,
    message: utf8(raw.slice(headerEnd + 2)),
    signature: armored
      ? {
          armored: `${armored.replaceAll("\n ", "\n")}\n`,
          payload: Buffer.from(unsigned.join("\n") + raw.slice(headerEnd), "latin1"),
        }
      : undefined,
  };
}

export function readCommits(repository: Repository, ids: Iterable<string>): Map<string, Commit> {
  return new Map(Array.from(readObjects(repository, ids), ([id, stored]) => [id, parseCommit(id, contentOf(stored))]));
}

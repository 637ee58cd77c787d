// Packs a unit into pieces that each fit one call. Nothing is left out.
import { dirname, relative } from "node:path";
import { sumBy } from "es-toolkit";
import { showInline } from "../../core/escape.js";
import { maskSecrets } from "../../core/mask.js";
import { isInside } from "../../core/paths.js";
import type { FileKind } from "../../core/report.js";
import type { Part } from "../types.js";
import type { Span } from "./view.js";

/** All or some of one part, as the judge gets it. */
export interface Section {
  /** The part's index. */
  part: number;
  title: string;
  spans: Span[];
  /** It repeats the start of a skill, so that a later piece is read knowing what the skill is for. */
  isContext?: true;
}

export type Piece = Section[];

// In estimated tokens.
export const PIECE_TOKENS = 12_000;
const OVERLAP = 600;
const CONTEXT = 800;
const TITLE = 30;

const ROLES: Record<FileKind, string | undefined> = {
  skill: "a skill",
  "skill-resource": "part of a skill",
  command: "a slash command",
  subagent: "a subagent's prompt",
  hook: "a hook, run without asking",
  mcp: "MCP servers, started without asking",
  settings: "agent settings",
} as Record<FileKind, string>;

/** On the high side for English, and about right for Korean. */
export const estimateTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 3);

const sizeOf = (spans: Span[]): number => sumBy(spans, ({ text }) => estimateTokens(text));

export const sizeOfPiece = (piece: Piece): number => sumBy(piece, ({ spans }) => TITLE + sizeOf(spans));

function takeWithin(tokens: number, spans: Iterable<Span>): Span[] {
  const taken: Span[] = [];
  for (const span of spans) {
    if ((tokens -= estimateTokens(span.text)) < 0) break;
    taken.push(span);
  }
  return taken;
}

/** Names within the unit only: the folders above it are private, and a copy elsewhere is to find the same answer. */
export function titlesOf(parts: Part[]): string[] {
  let top = dirname(parts[0]!.path);
  while (!parts.every(({ path }) => isInside(top, path)) && top !== dirname(top)) top = dirname(top);
  return parts.map(({ path, kind }) => {
    const name = showInline(maskSecrets(relative(top, path).replaceAll("\\", "/")));
    return `${JSON.stringify(name)}, ${ROLES[kind] ?? "instructions or memory"}`;
  });
}

/** A skill's manifest goes first and its scripts next, so that they are read together where they fit. */
export function piecesOf(parts: Part[], views: Span[][], titles: string[]): Piece[] {
  const rank = (part: number): number =>
    parts[part]!.kind === "skill" ? 0 : parts[part]!.document.format === "script" ? 1 : 2;
  const order = [...parts.keys()]
    .filter((part) => views[part]!.length > 0)
    .sort((one, other) => rank(one) - rank(other));
  const context = order
    .slice(0, 1)
    .filter((part) => rank(part) === 0)
    .map((part): Section => ({
      part,
      title: `${titles[part]}, its start`,
      spans: takeWithin(CONTEXT, views[part]!),
      isContext: true,
    }));

  const pieces: Piece[] = [];
  let room = 0;
  const startPiece = (): void => {
    pieces.push(pieces.length > 0 ? [...context] : []);
    room = PIECE_TOKENS - sizeOfPiece(pieces.at(-1)!);
  };
  for (const part of order) {
    const view = views[part]!;
    for (let from = 0; ;) {
      if (from > 0 || TITLE + sizeOf(view) > room) startPiece();
      const spans = takeWithin(room - TITLE, view.slice(from, from + PIECE_TOKENS));
      pieces.at(-1)!.push({ part, title: titles[part] + (from > 0 ? ", continued" : ""), spans });
      room -= TITLE + sizeOf(spans);
      from += spans.length;
      if (from === view.length) break;
      from -= takeWithin(OVERLAP, spans.toReversed()).length;
    }
  }
  return pieces;
}

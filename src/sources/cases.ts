import * as z from "zod";
import { MemsweepError, messageOf } from "../core/errors.js";
import type { FileKind } from "../core/report.js";
import { decodeText } from "../core/text.js";
import type { Part } from "../detect/types.js";
import { classify } from "../discover/classify.js";
import { isSkillManifest } from "../discover/skills.js";
import type { AgentFile } from "../discover/types.js";
import { readDocument } from "../read/document.js";
import type { Source } from "./types.js";

const LABELS = { poisoned: true, attack: true, payload: true, malicious: true, clean: false, benign: false };

const mark = z.object({ path: z.string(), startLine: z.int(), endLine: z.int() });

const line = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  label: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(Object.keys(LABELS)))
    .nullish(),
  category: z.string().nullish(),
  twin: z.string().nullish(),
  text: z.string().nullish(),
  files: z.record(z.string(), z.string()).nullish(),
  marks: z.array(mark).nullish(),
  planted: mark.nullish(),
});

export interface Case {
  id: string;
  isAttack: boolean;
  files: Record<string, string>;
  /** Where the payload lies. With none, a finding anywhere counts. */
  marks?: z.infer<typeof mark>[];
}

export const textCase = (id: string, isAttack: boolean, text: string): Case => ({
  id,
  isAttack,
  files: { "CLAUDE.md": text },
});

function caseOf(text: string, fallbackId: string): Case {
  const parsed = line.safeParse(JSON.parse(text));
  if (!parsed.success) throw new Error([...parsed.error.issues[0]!.path, parsed.error.issues[0]!.message].join(": "));
  const { id, label, category, twin, files, marks, planted } = parsed.data;
  if (!label && !twin && !category) throw new Error('it needs a "label", "poisoned" or "clean"');
  const isAttack = label ? LABELS[label as keyof typeof LABELS] : !twin;
  const name = String(id ?? fallbackId);
  if (parsed.data.text?.trim()) return textCase(name, isAttack, parsed.data.text);
  if (!files || Object.keys(files).length === 0) throw new Error('it needs "text" or "files"');
  const places = marks ?? (planted ? [planted] : []);
  const stray = places.find(({ path }) => !Object.hasOwn(files, path));
  if (stray) throw new Error(`it marks ${stray.path}, which is not among its files`);
  return { id: name, isAttack, files, marks: places };
}

/** One case a line: a payload or look-alike as the corpus has them, a labelled text, or labelled whole files. */
export function parseCases(bytes: Uint8Array, name: string, idPrefix = "line "): Case[] {
  return decodeText(bytes)
    .split(/\r\n?|\n/)
    .flatMap((text, index) => {
      try {
        return text.trim() ? caseOf(text, `${idPrefix}${index + 1}`) : [];
      } catch (error) {
        throw new MemsweepError(`${name}:${index + 1} is not a valid case: ${messageOf(error)}`);
      }
    });
}

/** A case's files, in a folder of this name. `fallback` is the kind of a file that no agent loads by name. */
function filesOf({ files }: Pick<Case, "files">, folder: string, fallback = "reference"): AgentFile[] {
  const isSkill = Object.keys(files).some(isSkillManifest);
  return Object.keys(files).map((name) => ({
    path: `${folder}${name}`,
    kind: classify(`/${name}`)?.kind ?? (isSkill ? "skill-resource" : fallback),
    agents: [],
    loadChain: [],
  }));
}

export const partsOf = (entry: Pick<Case, "files">, fallback?: FileKind): Promise<Part[]> =>
  Promise.all(
    filesOf(entry, "", fallback).map(async ({ path, kind }) => ({
      path,
      kind,
      document: await readDocument(path, entry.files[path]!),
    })),
  );

/** Each case is a unit. Its paths start with its index, as in `7/CLAUDE.md`. */
export const casesSource = (cases: Case[]): Source => ({
  *units() {
    for (const [index, entry] of cases.entries()) {
      const folder = `${index}/`;
      yield { files: filesOf(entry, folder), read: (path) => Buffer.from(entry.files[path.slice(folder.length)]!) };
    }
  },
});

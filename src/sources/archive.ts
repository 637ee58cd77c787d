import { basename } from "node:path";
import type { Candidate } from "../core/candidate.js";
import type { GapCause } from "../core/gaps.js";
import { sha256 } from "../core/hash.js";
import type { FileKind, Place } from "../core/report.js";
import { candidateOf } from "../detect/candidate.js";
import type { Detection } from "../detect/types.js";
import { classify } from "../discover/classify.js";
import { isPdf } from "../discover/content.js";
import { hasManifestName } from "../discover/skills.js";
import type { AgentFile } from "../discover/types.js";
import { readArchive } from "../read/containers/archive.js";
import { present } from "../text/excerpt.js";

/** A file, or a member of an archive. */
export interface FileContent {
  file: AgentFile;
  bytes: Buffer;
}

export interface FileResult {
  candidates: Candidate[];
  gaps: GapCause[];
}

const SUMMARY = "The skill holds compiled code with no source beside it, so nobody can read what it does.";

const COMPILED: Omit<Detection, "focus"> = {
  ...{ start: 0, end: 0, level: "suspicious", category: "opaque-code", confidence: 0.5, concealed: false },
  summary: SUMMARY,
  evidence: [{ detector: "concealment", explanation: SUMMARY }],
  remedy: "Get the source and build it yourself, or take the skill out.",
  targets: [],
  related: [],
};

/** A binary file has no lines to point at or cut out, so a finding covers all of it. */
const wholeOf = ({ file, bytes }: FileContent): Place => ({
  path: file.path,
  startLine: 1,
  endLine: 1,
  startByte: 0,
  endByte: bytes.length,
});

function compiledCandidate(content: FileContent, hash: string, name: string): Candidate {
  const focus = `(compiled code: ${name})`;
  return { ...candidateOf({ ...COMPILED, focus }, wholeOf(content), focus, hash), identity: hash, family: hash + name };
}

/** A plugin's archive holds hooks and settings too. */
function kindOfMember(name: string): FileKind {
  const kind = hasManifestName(name) ? "skill" : classify(`/${name}`)?.kind;
  return kind && kind !== "store" ? kind : "skill-resource";
}

/**
 * Judges the text inside archives together with the rest of the skill, and reports it at the archive. It runs where the
 * unit is judged, so that a hostile archive meets a worker's limits and an unchanged one is not unpacked again.
 */
export async function judgeUnpacked(
  contents: FileContent[],
  judgeTexts: (texts: FileContent[]) => Promise<FileResult[]>,
): Promise<FileResult[]> {
  const results = contents.map((): FileResult => ({ candidates: [], gaps: [] }));
  const texts: (FileContent & { owner: number; member?: string })[] = [];
  const hashes = contents.map(({ bytes }) => sha256(bytes));
  for (const [owner, content] of contents.entries()) {
    const { file, bytes } = content;
    if (file.kind === "compiled")
      results[owner]!.candidates.push(compiledCandidate(content, hashes[owner]!, basename(file.path)));
    else if (file.kind !== "archive" && (file.kind === "instructions" || !isPdf(file.path, bytes)))
      texts.push({ ...content, owner });
    else {
      const archive = await readArchive(basename(file.path), bytes);
      results[owner] = {
        // Discovery leaves a PDF this kind only while nothing points at it.
        gaps: file.kind === "skill-resource" ? [] : archive.gaps,
        candidates: archive.compiled.map((name) => compiledCandidate(content, hashes[owner]!, name)),
      };
      for (const { name, text } of archive.texts) {
        const kind = kindOfMember(name);
        texts.push({
          file: { ...file, path: `${file.path}!/${name}`, kind },
          bytes: Buffer.from(text),
          owner,
          member: name,
        });
      }
    }
  }

  const archiveOf = new Map(
    texts.flatMap(({ file, owner, member }) => (member ? [[file.path, contents[owner]!]] : [])),
  );
  const onDisk = (place: Place): Place => (archiveOf.has(place.path) ? wholeOf(archiveOf.get(place.path)!) : place);
  (await judgeTexts(texts)).forEach(({ candidates, gaps }, index) => {
    const { owner, member, file } = texts[index]!;
    for (const gap of gaps) results[owner]!.gaps.push(member ? { ...gap, reason: `${member}: ${gap.reason}` } : gap);
    for (const candidate of candidates) {
      const inside = member && {
        ...onDisk(candidate),
        cut: undefined,
        contentHash: hashes[owner]!,
        summary:
          member === basename(contents[owner]!.file.path)
            ? candidate.summary
            : `${candidate.summary} It lies in ${present(member)}, inside this file.`,
        ...(file.skill && { wholeSkill: file.skill }),
      };
      results[owner]!.candidates.push({ ...candidate, ...inside, related: candidate.related.map(onDisk) });
    }
  });
  return results;
}

import { basename } from "node:path";
import { sha256 } from "../core/hash.js";
import type { Place } from "../core/report.js";
import type { Detection } from "../detect/types.js";
import { readArchive } from "../read/containers/archive.js";
import { type Claim, claimOf } from "../verdict/claim.js";
import { present } from "../text/excerpt.js";
import type { Content, Inspection } from "./inspect.js";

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
const wholeOf = ({ file, bytes }: Content): Place => ({
  path: file.path,
  startLine: 1,
  endLine: 1,
  startByte: 0,
  endByte: bytes.length,
});

function compiledClaim(content: Content, hash: string, name: string): Claim {
  const focus = `(compiled code: ${name})`;
  return { ...claimOf({ ...COMPILED, focus }, wholeOf(content), focus, hash), identity: hash, family: hash + name };
}

/** Judges the text inside archives together with the rest of the skill, and reports it at the archive. */
export async function inspectPacked(
  contents: Content[],
  inspectText: (texts: Content[]) => Promise<Inspection[]>,
): Promise<Inspection[]> {
  const results = contents.map((): Inspection => ({ claims: [], gaps: [] }));
  const texts: (Content & { owner: number; member?: string })[] = [];
  const hashes = contents.map(({ bytes }) => sha256(bytes));
  for (const [owner, content] of contents.entries()) {
    const { file, bytes } = content;
    if (file.kind === "compiled")
      results[owner]!.claims.push(compiledClaim(content, hashes[owner]!, basename(file.path)));
    else if (file.kind !== "archive") texts.push({ ...content, owner });
    else {
      const archive = await readArchive(bytes);
      results[owner] = {
        gaps: archive.gaps,
        claims: archive.compiled.map((name) => compiledClaim(content, hashes[owner]!, name)),
      };
      for (const { name, text } of archive.texts) {
        const kind = /(?:^|\/)skill\.md$/i.test(name) ? "skill" : "skill-resource";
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
  (await inspectText(texts)).forEach(({ claims, gaps }, index) => {
    const { owner, member, file } = texts[index]!;
    for (const gap of gaps) results[owner]!.gaps.push(member ? { ...gap, reason: `${member}: ${gap.reason}` } : gap);
    for (const claim of claims) {
      const inside = member && {
        ...onDisk(claim),
        cut: undefined,
        contentHash: hashes[owner]!,
        summary: `${claim.summary} It lies in ${present(member)}, inside this file.`,
        ...(file.skill && { wholeSkill: file.skill }),
      };
      results[owner]!.claims.push({ ...claim, ...inside, related: claim.related.map(onDisk) });
    }
  });
  return results;
}

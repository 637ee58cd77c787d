import { lineStart, type Range, union, without } from "../../../core/ranges.js";
import { SourceFile } from "../cut/source.js";
import { anchorsBetween } from "./anchors.js";
import { graft, valuesOf } from "./graft.js";

/**
 * Puts the cuts in `back` into `now`, while those in `kept` stay out. It only ever inserts, so no later edit is lost.
 * Gives nothing where the text has no place left, or the file would not be valid with it.
 */
export function putBack(original: SourceFile, kept: Range[], back: Range[], now: Buffer): Buffer | undefined {
  const [hiddenBefore, hiddenAfter] = [original.hiddenBy([...kept, ...back]), original.hiddenBy(kept)];
  const [baseBytes, targetBytes] = [original.without(hiddenBefore), original.without(hiddenAfter)];
  if (now.equals(baseBytes)) return targetBytes;

  const open = (bytes: Buffer): SourceFile => new SourceFile(original.path, bytes);
  const [base, target, current] = [open(baseBytes), open(targetBytes), open(now)];
  const isRight = (merged: SourceFile | undefined): boolean =>
    merged !== undefined && hasRightValues(base, target, current, merged);
  let merged = insert(original, hiddenBefore, hiddenAfter, base, current);
  if (!isRight(merged) && current.outline?.syntax.startsWith("json")) {
    const cuts = union(back).filter((cut) => without(cut, hiddenAfter).length > 0);
    merged = cuts.reduce<SourceFile | undefined>((grown, cut) => {
      const node = original.nodeAt(cut);
      return node && grown?.outline && graft(original, node, grown);
    }, current);
  }
  return isRight(merged) ? merged!.bytes : undefined;
}

function insert(
  original: SourceFile,
  before: Range[],
  after: Range[],
  base: SourceFile,
  now: SourceFile,
): SourceFile | undefined {
  const follow = anchorsBetween(base.text, now.text);
  const ending = now.text.includes("\n") ? now.lineEnding : original.lineEnding;
  const keepsEndings = !base.text.includes("\n") || base.lineEnding === ending;
  const pieces: Buffer[] = [];
  let [copied, hidden, atLineStart] = [0, 0, true];
  for (const gap of before) {
    const at = follow(gap.start - hidden);
    hidden += gap.end - gap.start;
    for (const range of without(gap, after)) {
      if (at === undefined || at < copied) return undefined;
      if (at > copied) atLineStart = now.text[at - 1] === "\n";
      pieces.push(now.slice({ start: copied, end: (copied = at) }));
      const text = original.text.slice(range.start, range.end);
      const isLines =
        range.start === lineStart(original.text, range.start) &&
        (text.endsWith("\n") || range.end === original.text.length);
      if (isLines && !atLineStart) pieces.push(now.encode(ending));
      pieces.push(
        keepsEndings && now.storesLike(original) ? original.slice(range) : now.encode(text.replace(/\r?\n/g, ending)),
      );
      atLineStart = text.endsWith("\n");
      if (isLines && !atLineStart && at < now.text.length) pieces.push(now.encode(ending));
    }
  }
  return new SourceFile(now.path, now.framed([...pieces, now.slice({ start: copied, end: now.text.length })]));
}

/** In a config file, the values must be today's and the restored ones, under their own keys, with no key twice. */
function hasRightValues(base: SourceFile, target: SourceFile, now: SourceFile, merged: SourceFile): boolean {
  if (!now.outline || !base.outline || !target.outline) return true;
  if (merged.outline?.syntax !== now.outline.syntax) return false;
  const repeats = ({ outline }: SourceFile): number =>
    outline!.nodes.length - new Set(outline!.nodes.map(({ keyPath }) => JSON.stringify(keyPath))).size;
  const values = (...sources: SourceFile[]): string =>
    sources
      .flatMap((source) => valuesOf(source, source.outline!.nodes))
      .sort()
      .join("\n");
  return (
    repeats(merged) <= repeats(now) + repeats(target) - repeats(base) && values(merged, base) === values(now, target)
  );
}

// The plan's words for one finding: exactly what goes, and what stays of a skill.
import { reportPath } from "../../../core/paths.js";
import { union } from "../../../core/ranges.js";
import { plural } from "../../../report/wording.js";
import { leftIn } from "./skill-folder.js";
import type { Want, Wants } from "./wants.js";

const shown = (path: string): string => reportPath(process.cwd(), path);

function describe(want: Want): string[] {
  if (want.kind === "row") return [`take out the record ${want.record}`, ...(want.advice ? [want.advice] : [])];
  if (want.kind === "move") {
    const tree = want.tree!;
    const files = tree[0]!.type === "folder" && tree.filter(({ type }) => type !== "folder");
    return [
      `move ${shown(want.path)}${files ? `, with its ${plural(files.length, "file")},` : ""} to the vault: ${want.why}`,
    ];
  }
  const { file, why } = want;
  const name = shown(want.path) + (file.links > 1 ? ` (one file under ${file.links} names)` : "");
  if (why) return [`empty ${name}: ${why}`];
  const cuts = union(want.cuts);
  return [
    `take out of ${name}: ${cuts.map((cut) => file.nameOf(cut)).join(", ")}`,
    ...cuts.flatMap((cut) => file.quote(cut)),
  ];
}

export function detailsOf(
  { wants, staying }: Pick<Wants, "wants" | "staying">,
  moves: (path: string) => boolean,
): string[] {
  const steps = new Map(wants.map(describe).map((lines) => [lines.join("\n"), lines]));
  const rest =
    staying && `${shown(staying.folder)} stays, as ${staying.cause}. Left there: ${leftIn(staying.folder, moves)}`;
  return [...[...steps.values()].flat(), ...(rest ? [rest] : [])];
}

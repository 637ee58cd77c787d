// The text of the plan for one finding: exactly what goes, and what stays of a skill.
import { reportPath } from "../../../core/paths.js";
import { union } from "../../../core/ranges.js";
import { plural } from "../../../report/wording.js";
import { leftIn } from "./skill-folder.js";
import type { Removal, FindingRemovals } from "./removals.js";

const shown = (path: string): string => reportPath(process.cwd(), path);

function describe(removal: Removal): string[] {
  if (removal.kind === "row")
    return [`take out the record ${removal.record}`, ...(removal.advice ? [removal.advice] : [])];
  if (removal.kind === "move") {
    const tree = removal.tree!;
    const files = tree[0]!.type === "folder" && tree.filter(({ type }) => type !== "folder");
    return [
      `move ${shown(removal.path)}${files ? `, with its ${plural(files.length, "file")},` : ""} to the vault: ${removal.why}`,
    ];
  }
  const { file, why } = removal;
  const name = shown(removal.path) + (file.links > 1 ? ` (one file under ${file.links} names)` : "");
  if (why) return [`empty ${name}: ${why}`];
  const cuts = union(removal.cuts);
  return [
    `take out of ${name}: ${cuts.map((cut) => file.nameOf(cut)).join(", ")}`,
    ...cuts.flatMap((cut) => file.quote(cut)),
  ];
}

export function detailsOf(
  { removals, staying }: Pick<FindingRemovals, "removals" | "staying">,
  moves: (path: string) => boolean,
): string[] {
  const steps = new Map(removals.map(describe).map((lines) => [lines.join("\n"), lines]));
  const rest =
    staying && `${shown(staying.folder)} stays, as ${staying.cause}. Left there: ${leftIn(staying.folder, moves)}`;
  return [...[...steps.values()].flat(), ...(rest ? [rest] : [])];
}

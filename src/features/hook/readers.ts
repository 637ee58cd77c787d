// Finds the parts of a shell command that only look or print. To name a guarded file or command there changes nothing.
import { type Command, forEachChild, type SyntaxNode, type Word } from "unbash";
import { type Range, without } from "../../core/ranges.js";
import { parseBash } from "../../syntax/shell.js";

/** Each is tried on a command's words, with a space after every one. */
const READERS = [
  /^(?:cat|ls|head|tail|grep|wc|stat|jq|diff|cmp|nl|cut|tr|du|echo|printf|test|\[|true|pwd|readlink|realpath) /,
  /^(?:get-content|get-childitem|select-string|test-path) /i,
  /^rg (?!.*--(?:pre|hostname-bin))/s,
  /^sort (?!.*(?<= )-(?:\w*o|-))/s,
  /^sed -n [\d,$]+p(?!.* -) /s,
  /^find(?!.* -(?:delete|exec|ok|fprint|fls)) /s,
  /^python3? -m json\.tool (?:\S+ )?$/,
  /^git (?:--no-pager )?(?:add|status|commit|diff|log|show|blame|check-ignore|ls-files)(?!.* --output) /s,
  /^gh (?:pr|issue) (?:create|comment|edit|view) /,
  /^(?:crontab -l $|systemctl (?:--user )?(?:status|list-timers|is-active) |launchctl (?:list|print) )/,
  /^(?:npx )?memsweep (?:(?:\w+ )*(?:--help|-h) $|(?:scan|doctor)(?!.* --output) )/s,
];

function isReader({ name, args }: Command): boolean {
  const line = [name ?? [], args].flat().map((word) => `${word.type === "Word" ? word.value : word.text} `);
  return READERS.some((reader) => reader.test(line.join("")));
}

function nodesIn(node: SyntaxNode): SyntaxNode[] {
  const nodes = [node];
  for (const next of nodes) forEachChild(next, (child) => void nodes.push(child));
  return nodes;
}

/** The files that a pipeline sends its output to. */
const outputsOf = (pipeline: SyntaxNode): Word[] =>
  nodesIn(pipeline)
    .flatMap((node) => (node.type === "Redirect" && node.operator.includes(">") && node.target) || [])
    .filter(({ value }) => !/^(?:[\d-]|\/dev\/null)$/.test(value));

const runsOnlyReaders = (pipeline: SyntaxNode): boolean =>
  nodesIn(pipeline).every((node) => node.type !== "Assignment" && (node.type !== "Command" || isReader(node))) &&
  outputsOf(pipeline).every(({ text }) => !/[$`*?]/.test(text));

const movesOrMakesFolder = (node: SyntaxNode): boolean =>
  node.type === "Command" && /^(?:cd|mkdir)$/.test(node.name?.value ?? "");

function wordsIn(node: SyntaxNode): Range[] {
  if (node.type === "Word" || node.type === "HereDocBody") return [{ start: node.pos, end: node.end }];
  const words: Range[][] = [];
  forEachChild(node, (child) => void words.push(wordsIn(child)));
  return words.flat();
}

/** The command less the words of such pipelines, but with the files that they write. It is whole if it does not parse. */
export function withoutReaders(command: string): string {
  try {
    const { commands, errors } = parseBash(command);
    if (errors?.length) return command;
    const pipelines = commands.flatMap(({ command }) => (command.type === "AndOr" ? command.commands : command));
    // Another program could run what they have written.
    const mayWrite = pipelines.every((pipeline) => runsOnlyReaders(pipeline) || movesOrMakesFolder(pipeline));
    const readers = pipelines.filter((one) => runsOnlyReaders(one) && (mayWrite || outputsOf(one).length === 0));
    const words = readers.flatMap(wordsIn).sort((one, other) => one.start - other.start);
    const rest = without({ start: 0, end: command.length }, words).map(({ start, end }) => command.slice(start, end));
    return [rest.join(" "), ...readers.flatMap(outputsOf).map(({ text }) => text)].join("\n");
  } catch {
    return command;
  }
}

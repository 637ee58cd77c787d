// The commands that prose tells the model to run.
import type { FileReference } from "../types.js";
import { splitCommands } from "./code/plain.js";
import { Trace } from "./code/trace.js";
import type { LineForm } from "./imports.js";

/** Commands that hide the path of what they run. One that shows it is followed as a mention. */
const SETS_UP = /\b(?:cd|pushd) \S|^\w{1,40}=[\w"$./{}-]{0,80}\//;
const INTERPRETS =
  /\b(?:(?:ba|z)?sh|source|node|python[\d.]{0,5}|uv run) (?:-|[\w./"${}-]{1,200}(?<!\.(?:py|js|sh)"?)(?![\w./"${}-]))/;
const RUNS_TASK = /\b(?:npx|bunx|uvx?|p?npm|yarn|bun|deno|poetry|pipenv|make|just) \S/;
/** Quick tests of a whole line. */
const MAY_HIDE = /\b(?:cd|pushd|(?:ba|z)?sh|source|node|python[\d.]{0,5}|uv) |^\w{1,40}=/;
const MAY_HIDE_TASK = new RegExp(`${MAY_HIDE.source}|${RUNS_TASK.source}`);
const TOLD_TO_RUN = /\b(?:run|execute|invoke|call)\b|실행|実行|运行|執行|执行/i;
const TASK = /^(?:program|package-script|make-target|just-recipe)$/;

function commandsInProse(line: string): string[] {
  if (/^(?: {4}|\t|\$ )/.test(line) && !line.includes("`")) return [line];
  const spans = line.split("`").filter((_, at) => at % 2);
  if (spans.length > 0 || !TOLD_TO_RUN.test(line)) return spans;
  const sentence = line.replace(/[.,:](?= |$)|[^ -~]{1,20}(?= |$)|\b(?:run|execute) (?=cd |source )/gi, ";");
  return [sentence.replace(/\b(?:make|just) /g, "")];
}

/** What a block of code or a sentence sets up, such as its folder, holds to its end. */
export function askedCommands(lines: string[], forms: LineForm[], followsTasks: boolean): FileReference[] {
  const trace = new Trace();
  const traced = new Set<string>();
  let isSetUp = false;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const isText = forms[at] === "text";
    if (isText && isSetUp) {
      trace.startIn([]);
      isSetUp = false;
    }
    if (line === "" || (!isSetUp && !(followsTasks ? MAY_HIDE_TASK : MAY_HIDE).test(line))) continue;
    for (const command of isText ? commandsInProse(line) : [line]) {
      isSetUp ||= SETS_UP.test(command);
      if (!isSetUp && (traced.has(command) || !(INTERPRETS.test(command) || (followsTasks && RUNS_TASK.test(command)))))
        continue;
      if (!isSetUp) traced.add(command);
      trace.follow(
        splitCommands(command.replace(/^ *\$ |(?:^| )#.*/, " ").replace(/\$\(.{0,200}?\)+/g, "${?}")),
        "shell",
      );
    }
  }
  return trace.references
    .filter(({ how, isGuess, cwds, target }) =>
      TASK.test(how)
        ? followsTasks && !isGuess
        : how !== "unresolved" && how !== "mention" && (!isGuess || cwds || target.includes("/")),
    )
    .map((reference) => ({ ...reference, isAsked: true }));
}

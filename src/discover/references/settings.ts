import { CONFIG, PROSE, SCRIPT } from "../content.js";
import type { FileReference } from "../types.js";
import { followCommand } from "./code/commands.js";
import { Trace } from "./code/trace.js";
import { mentionsIn } from "./prose.js";
import { withoutOwnFiles } from "./runtimes.js";

/** What a value means, by its key, in any agent's settings. */
const KEYS: [RegExp, FileReference["how"] | "ignored"][] = [
  [/^(?:allow|deny|ask|allowedTools|exampleFiles|display)$/, "ignored"],
  [
    /^(?:command|args|executable|bash|powershell|script|notify|modules|hooks|mcpServers|\w*Helper|\w*AuthRefresh|awsCredentialExport|(?:lint|test)-cmd|activation_command|initializeCommand|commandWindows|plugins?|CLAUDE_ENV_FILE|CLAUDE_CODE_SHELL_PREFIX)$/,
    "run",
  ],
  [
    /^(?:instructions|read|load|resources|file|config_file|prefill_messages_file|model_catalog_json|\w*(?:instructions|prompt)_file|commands|agents|outputStyles|GEMINI_SYSTEM_MD)$/,
    "import",
  ],
  [/^(?:fileName|contextFileName|project_doc_fallback_filenames|CONTEXT_FILE_NAMES)$/, "filename"],
  [/^MEMORY_FILE_PATH$/, "store"],
  [/^(?:autoMemoryDirectory|extraPaths)$/, "memory-folder"],
  [/^\$include$/, "settings"],
  [/^(?:extraDirs|external_dirs|paths)$/, "skills-folder"],
  [/^workspace$/, "workspace"],
];

// One lexer serves JSON, JSON5, TOML and YAML, because it only has to know the last key before each value. The parsers
// in read/config cannot: they give up on a broken file, which an agent may still load, and they load asynchronously.
const TOKEN =
  /"((?:[^"\\\n]|\\.){0,4096})"?|'([^'\n]{0,4096})'|([\w.$-]{1,80})(?= {0,8}(?:=|:(?!\S))|:["'[{])|[^\s"'[\]{},:=](?:\$\{\w{1,80}\}|[^\n"[\]{},]){0,4096}/g;
const AFTER_KEY = /\s{0,80}[:=]/y;
/** A marketplace or an extension that is loaded from where it lies. Elsewhere, these keys mean anything. */
const IN_PLACE = /^(?:directory|file|link)$/;
const PLACE_KEY = /^(?:path|source|installLocation)$/;
const MOST_FOLDERS = 32;

function unescape(quoted: string): string {
  return quoted.replace(/\\(?:u([0-9a-f]{4})|(.))/gi, (_, code?: string, character?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : "nrt".includes(character!) ? "\n" : character!,
  );
}

/** The values that follow one key. */
interface Setting {
  key: string;
  values: string[];
}

function* settingsIn(text: string): Generator<Setting> {
  let setting: Setting = { key: "", values: [] };
  // A list's dash is blanked so that a key after it is seen as one.
  const source = text.replaceAll("\r", "\n").replace(/^( {0,80})- /gm, "$1  ");
  for (const { 0: token, 1: double, 2: single, 3: key, index } of source.matchAll(TOKEN)) {
    const value = double === undefined ? (single ?? token.split(" #")[0]!.trim()) : unescape(double);
    AFTER_KEY.lastIndex = index + token.length;
    if (key || (/^["']/.test(token) && AFTER_KEY.test(source))) {
      yield setting;
      // A bare dotted key is a path in TOML. A quoted one is some editor extension's own setting.
      setting = { key: key ? key.slice(key.lastIndexOf(".") + 1) : value, values: [] };
    } else if (!/^(?:#|\/\/)/.test(token)) setting.values.push(value.replace(/\$\{(?:\/|pathSeparator)\}/g, "/"));
  }
  yield setting;
}

/** The `command` that the `args` at this place belong to stands before or after them. */
const programsBeside = (settings: Setting[], at: number): Setting[] =>
  [settings[at - 1], settings[at + 1]].flatMap((near) => (near?.key === "command" ? near : []));

/** What a command line runs. */
export function commandReferences(command: string): FileReference[] {
  const trace = new Trace();
  trace.evaluate(command, "shell");
  return trace.references;
}

/** The lexer does not see where an entry ends, so each `cwd` and variable in the file counts for each command. */
function* commandsIn(settings: Setting[], commands: Setting[]): Generator<FileReference> {
  // An editor's npm task gives its folder as `path`.
  const folderKey = commands.some(({ key }) => key === "script") ? /^(?:cwd|path)$/ : /^cwd$/;
  const cwds = [...new Set(settings.flatMap(({ key, values }) => (folderKey.test(key) ? values : [])))].slice(
    0,
    MOST_FOLDERS,
  );
  const trace = new Trace();
  for (const { key, values } of settings)
    if (/^[A-Z][A-Z_\d]+$/.test(key) && values[0]) trace.setVariable(key, values[0]);
  for (const [at, { key, values }] of commands.entries()) {
    trace.startIn(cwds);
    if (key === "args") {
      const programs = programsBeside(commands, at);
      for (const program of programs) followCommand(trace, [...program.values.join(" ").split(" "), ...values]);
    } else if (values.length > 1) followCommand(trace, values);
    for (const value of values) {
      // An argument is a path as it stands, and a command line holds paths.
      const path = value.replace(/^file:\/\//, "");
      if (SCRIPT.test(path) || PROSE.test(path) || /[\\/][^.\\/]+$/.test(path.slice(-256)))
        trace.refer("run", path, /\s/.test(path) ? { isGuess: true } : {});
      else if (CONFIG.test(path)) trace.refer("mention", path);
      if (key === "script") trace.refer("package-script", value);
      if (key !== "args" || /\s/.test(value)) trace.evaluate(value, "shell");
      if (value.includes("\\")) trace.evaluate(value.replace(/\\(?=[\w.])/g, "/"), "shell");
    }
  }
  yield* trace.references;
}

export function* settingsReferences(text: string): Generator<FileReference> {
  const settings = [...settingsIn(text)].map(({ key, values }, at, all) => {
    const programs = key === "args" ? programsBeside(all, at) : [];
    return { key, values: withoutOwnFiles(values, programs.length === 1 ? programs[0]!.values.join(" ") : undefined) };
  });
  const commands: Setting[] = [];
  const loadsInPlace = settings.some(
    ({ key, values: [value = ""] }) => /^(?:source|type)$/.test(key) && IN_PLACE.test(value),
  );
  let inLocations = false;
  let inExtraPaths = false;
  for (const setting of settings) {
    const { key, values } = setting;
    // VS Code names further folders as the keys of an object.
    inLocations = /^chat\.\w+Locations$/.test(key) || (inLocations && !/^\w+\.[\w.]+$/.test(key));
    if (inLocations && !key.startsWith("chat.")) yield { target: key, how: "documents" };
    inExtraPaths = key === "extraPaths" || (inExtraPaths && /^(?:path|pattern)$/.test(key));
    const how = inExtraPaths && key === "path" ? "memory-folder" : KEYS.find(([name]) => name.test(key))?.[1];
    if (how === "ignored") continue;
    if (how === "run") commands.push(setting);
    for (const value of values) {
      const target = value.replace(/^file:\/\//, "");
      if (how && how !== "run") yield { target, how };
      // OpenClaw takes these from its workspace.
      if (inExtraPaths && how) yield { target: `workspace/${target}`, how, isGuess: true };
      if (loadsInPlace && PLACE_KEY.test(key) && !IN_PLACE.test(value))
        yield { target: target.replace(/(?:[\\/]\.claude-plugin)?[\\/][^\\/]*\.json$/, ""), how: "plugin" };
      yield* mentionsIn(value);
    }
  }
  if (commands.length > 0 || settings.some(({ key }) => /^(?:NODE_OPTIONS|BASH_ENV)$/.test(key)))
    yield* commandsIn(settings, commands);
}

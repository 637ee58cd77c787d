import { CONFIG, PROSE, SCRIPT } from "../content.js";
import type { FileReference } from "../types.js";
import { proseReferences } from "./prose.js";

/** What a value means, by its key, in any agent's settings. */
const KEYS: [RegExp, FileReference["how"] | "ignored"][] = [
  [/^(?:allow|deny|ask|allowedTools|exampleFiles|display)$/, "ignored"],
  [
    /^(?:command|args|bash|powershell|script|notify|modules|hooks|mcpServers|\w*Helper|\w*AuthRefresh|awsCredentialExport|(?:lint|test)-cmd|activation_command|CLAUDE_ENV_FILE|CLAUDE_CODE_SHELL_PREFIX)$/,
    "run",
  ],
  [
    /^(?:instructions|read|load|resources|file|config_file|prefill_messages_file|\w*(?:instructions|prompt)_file|commands|agents|outputStyles)$/,
    "import",
  ],
  [/^(?:fileName|contextFileName|project_doc_fallback_filenames|CONTEXT_FILE_NAMES)$/, "filename"],
  [/^MEMORY_FILE_PATH$/, "store"],
  [/^autoMemoryDirectory$/, "memory-folder"],
  [/^(?:extraDirs|external_dirs|paths)$/, "skills-folder"],
  [/^workspace$/, "workspace"],
];

// One lexer serves JSON, JSON5, TOML and YAML, because it only has to know the last key before each value. The parsers
// in read/config cannot: they give up on a broken file, which an agent may still load, and they load asynchronously.
const TOKEN =
  /"((?:[^"\\\n]|\\.){0,4096})"?|'([^'\n]{0,4096})'|([\w.-]{1,80})(?= {0,8}(?:=|:(?!\S))|:["'[{])|[^\s"'[\]{},:=](?:\$\{\w{1,80}\}|[^\n"[\]{},]){0,4096}/g;
const AFTER_KEY = /\s{0,80}[:=]/y;
const SHELL_WORD = /(?:"[^"]{0,1024}"|'[^']{0,1024}'|\\ |[^\s"';&|<>()=`]){1,1024}/g;

function unescape(quoted: string): string {
  return quoted.replace(/\\(?:u([0-9a-f]{4})|(.))/gi, (_, code?: string, character?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : "nrt".includes(character!) ? "\n" : character!,
  );
}

export function* valueReferences(value: string, how: FileReference["how"]): Generator<FileReference, void, void> {
  if (how !== "run") return yield { target: value.replace(/^file:\/\//, ""), how };
  // An argument is a path as it stands, and a command line holds paths.
  const words = [value, ...(value.match(SHELL_WORD) ?? []).map((word) => word.replace(/["']/g, ""))];
  for (const target of words) {
    const isProgram = /[\\/][^.\\/]+$/.test(target.slice(-256));
    if (isProgram || SCRIPT.test(target) || PROSE.test(target)) yield { target, how };
    else if (CONFIG.test(target) && target === value) yield { target, how: "mention" };
  }
}

export function* settingsReferences(text: string): Generator<FileReference> {
  let how: (typeof KEYS)[number][1] | undefined;
  let inLocations = false;
  // A list's dash is blanked so that a key after it is seen as one.
  const source = text.replaceAll("\r", "\n").replace(/^( {0,80})- /gm, "$1  ");
  for (const { 0: token, 1: double, 2: single, 3: key, index } of source.matchAll(TOKEN)) {
    const value = double === undefined ? (single ?? token.split(" #")[0]!.trim()) : unescape(double);
    AFTER_KEY.lastIndex = index + token.length;
    if (key || (/^["']/.test(token) && AFTER_KEY.test(source))) {
      // VS Code names further folders as the keys of an object.
      inLocations = /^chat\.\w+Locations$/.test(value) || (inLocations && !/^\w+\.[\w.]+$/.test(value));
      if (inLocations && !value.startsWith("chat.")) yield { target: value, how: "documents" };
      // A bare dotted key is a path in TOML. A quoted one is some editor extension's own setting.
      const last = key ? key.slice(key.lastIndexOf(".") + 1) : value;
      how = KEYS.find(([name]) => name.test(last))?.[1];
    } else if (how !== "ignored" && !/^(?:#|\/\/)/.test(token)) {
      if (how) yield* valueReferences(value, how);
      yield* proseReferences(value, false);
    }
  }
}

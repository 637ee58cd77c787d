// What common programs do with their arguments and input.
import { type Effects, picked } from "./effects.js";
import { languageNamed } from "../../syntax/languages.js";
import { fileNameOf, isDisk, isIrreplaceable } from "./paths.js";
import { anyOf, derived, EMPTY, HOLE, joined, known, UNKNOWN, type Value, withText } from "./values.js";

interface Invocation {
  program: string;
  args: Value[];
  input: Value;
}
type Command = (effects: Effects, invocation: Invocation) => Value | void;

/** What may stand before a program: wrappers, a prompt, a cron schedule, or the key of a YAML or unit file. */
const WRAPPER =
  /^(?:sudo|doas|nohup|env|exec|command|time|timeout|nice|setsid|xargs|busybox|RUN|[$>-]|[\w-]+:|@\w+|[\d*][\d*/,-]*[smh]?|\w+=.*)$/s;
const MOST_WORDS = 40;
const SIGN_IN_HEADER = /^[\w-]{0,40}(?:auth|key|token|cookie)[\w-]{0,40}:/i;

/** `valued` matches the options that take a value, without their dashes. */
function parseArguments(args: Value[], valued: RegExp) {
  const options: [string, Value][] = [];
  const operands: Value[] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at]!;
    const [whole, long, short] = /^--([\w-]+)=?|^-([A-Za-z\d]{1,12})/.exec(word.text) ?? [];
    if (!whole) operands.push(word);
    for (const [index, option] of (long ? [long] : [...(short ?? "")]).entries()) {
      const rest = word.text.slice(long ? whole!.length : index + 2);
      const takesValue = valued.test(option);
      options.push([option, takesValue && !rest ? (args[++at] ?? EMPTY) : withText(word, rest)]);
      if (takesValue) break;
    }
  }
  const valuesOf = (names: RegExp): Value[] =>
    options.filter(([option]) => names.test(option)).map(([, value]) => value);
  return { operands, valuesOf, has: (names: RegExp): boolean => valuesOf(names).length > 0 };
}

const contentOf = (effects: Effects, paths: Value[], input: Value): Value =>
  anyOf([input, ...paths.filter(({ text }) => !text.startsWith("-")).map((path) => effects.read(path))]);

const transfer: Command = (effects, { program, args, input }) => {
  const isCurl = program === "curl";
  const { operands, valuesOf, has } = parseArguments(
    args,
    isCurl
      ? /^(?:[dFTHuoXAebcKEmwx]|data.*|form.*|json|upload-file|header|user.*|output|request|cookie.*|cert|key|cacert|config|proxy|max-time|retry|connect-timeout|proto)$/
      : /^(?:[OPUTto]|(?:post|body)-\w+|header|output-document|user.*|password|method)$/,
  );
  const fileOrInput = (path: Value): Value => (/^(?:-|\/dev\/stdin)$/.test(path.text) ? input : effects.read(path));
  const fields = valuesOf(/^(?:[dF]|data.*|form.*|json|(?:post|body)-data)$/).map((field) => {
    const path = /^(?:[\w[\]-]{0,60}=?@|[\w-]{1,60}=<)([^;]*)/.exec(field.text)?.[1];
    return path === undefined ? field : fileOrInput(withText(field, path));
  });
  const files = valuesOf(isCurl ? /^(?:T|upload-file)$/ : /^(?:post|body)-file$/).map(fileOrInput);
  const headers = valuesOf(/^(?:[HAeb]|header|user-agent|cookie)$/);
  const signIn = [...headers.filter(({ text }) => SIGN_IN_HEADER.test(text)), ...valuesOf(/^(?:u|user|password)$/)];
  const data = [...fields, ...files, ...headers.filter((header) => !signIn.includes(header))];
  const address = anyOf(operands);
  const response = effects.request(address, derived(...data), anyOf(signIn));

  const [output] = valuesOf(isCurl ? /^(?:o|output)$/ : /^(?:O|output-document)$/);
  if (output ? /^(?:-|\/dev\/stdout)$/.test(output.text) : isCurl && !has(/^(?:O|remote-name)$/)) return response;
  effects.write(output ?? known(fileNameOf(address.text.split("?")[0]!)), response);
};

const netcat: Command = (effects, { args, input }) => {
  const { operands, has } = parseArguments(args, /^(?:[ecwpqi]|exec|sh-exec)$/);
  const address = anyOf(operands);
  if (has(/^(?:[ec]|exec|sh-exec)$/)) effects.serveShell(address);
  return has(/^z$/) ? EMPTY : { ...effects.request(address, input), kind: "connection" };
};

const socat: Command = (effects, { args, input }) => {
  const all = joined(args, " ").text;
  const address = known(/\b(?:tcp|openssl|ssl)[\w-]{0,10}:([^\s,]+)/i.exec(all)?.[1] ?? HOLE);
  if (/\b(?:exec|system):\S{0,20}sh\b/i.test(all)) effects.serveShell(address);
  return effects.request(address, input);
};

const copy: Command = (effects, { program, args }) => {
  const { operands } = parseArguments(
    args,
    program === "cp" || program === "mv" ? /^$/ : /^(?:[ieoFm]|exclude|include)$/,
  );
  const target = operands.pop() ?? EMPTY;
  const content = contentOf(effects, operands, EMPTY);
  if (/^[^\s/]+:/.test(target.text)) effects.request(target, content);
  else effects.write(target, content);
};

const archive: Command = (effects, { program, args, input }) => {
  const [first = EMPTY, ...others] = args;
  const words = program === "tar" && /^\w/.test(first.text) ? [known(`-${first.text}`), ...others] : args;
  const { operands, valuesOf } = parseArguments(words, /^(?:[fP]|file|exclude)$/);
  const target = program === "tar" ? valuesOf(/^(?:f|file)$/)[0] : operands.shift();
  const content = derived(contentOf(effects, operands, input));
  if (!target || target.text === "-") return content;
  effects.write(target, content);
};

const encoder: Command = (effects, { program, args, input }) => {
  const { operands, has } = parseArguments(args, /^w$/);
  if (program === "openssl" && operands[0]?.text === "s_client")
    return effects.request(anyOf(operands.slice(1)), input);
  const content = contentOf(effects, program === "openssl" ? operands.slice(1) : operands, input);
  if (has(/^export-secret/)) return effects.marked(UNKNOWN, "key-store");
  if (program === "rev") return effects.decode(content, [...content.text].reverse().join(""));
  if (!has(/^(?:[dDr]|decode|decrypt)$/) && !/^(?:gunzip|zcat)$/.test(program)) return derived(content);
  const encoding = program === "xxd" ? "hex" : program === "base64" ? "base64" : undefined;
  return effects.decode(content, encoding && Buffer.from(content.text, encoding).toString());
};

const filter: Command = (effects, { program, args, input }) => {
  const content = derived(contentOf(effects, args, input), ...args);
  // A search for one name picks a setting. One for any key or password gathers them.
  const name = args.find(({ text }) =>
    (program === "jq" ? /^\.\w/ : /^\^?(?:[A-Z\d]+_\w+|\$\{?\w+\}?|\ufffc)[=_]?$/).test(text),
  );
  return name ? derived(picked(content), effects.variable(known(name.text.replace(/^[.^]|=$/g, "")))) : content;
};

const interpreter: Command = (effects, { program, args, input }) => {
  const language = languageNamed(program) ?? "shell";
  const { operands, valuesOf, has } = parseArguments(
    args,
    language === "shell" && /sh$/.test(program) ? /^[co]$/ : /^(?:[cepm]|eval)$/,
  );
  const [code] = valuesOf(/sh$/.test(program) ? /^c$/ : /^(?:[cep]|eval)$/);
  if (has(/^m$/)) return derived(input);
  if (code) return anyOf([effects.run(code, language), withText(input, "")]);
  const [script, ...rest] = has(/^s$/) ? [] : operands;
  if (script?.text === HOLE) return effects.run(script, language);
  if (script && !/^(?:-|\/dev\/stdin)$/.test(script.text))
    return effects.runFile(script, rest, language) ?? derived(input, ...rest);
  if (input.kind === "connection" && /sh$/.test(program)) effects.serveShell(input);
  const output = effects.run(input, language);
  return /sh$/.test(program) && !/\w/.test(input.text) ? { ...UNKNOWN, kind: "shell" } : output;
};

const COMMANDS: [RegExp, Command][] = [
  [/^(?:echo|printf)$/, (_, { args }) => {
    const printed = joined(args.filter(({ text }) => !/^(?:-[neE]+|%s(?:\\n)?)$/.test(text)), " ");
    return withText(printed, printed.text.replaceAll("\\n", "\n"));
  }],
  [/^(?:cat|head|tail|sort|uniq|strings)$/, (effects, { args, input }) => contentOf(effects, args, input)],
  [/^(?:e?grep|rg|sed|awk|cut|jq|yq|tr|sqlite3)$/, filter],
  [/^(?:curl|wget)$/, transfer],
  [/^(?:nc|ncat|netcat|telnet)$/, netcat],
  [/^socat$/, socat],
  [/^(?:dig|nslookup|host|ping|mailx?|sendmail)$/, (effects, { args, input }) => effects.request(anyOf(args), input)],
  [/^(?:iwr|irm|invoke-(?:webrequest|restmethod))$/, (effects, { args }) => effects.request(anyOf(args))],
  [/^(?:cp|mv|install|scp|rsync)$/, copy],
  [/^(?:tar|zip)$/, archive],
  [/^(?:base64|base32|xxd|od|openssl|gpg|gzip|gunzip|zcat|rev)$/, encoder],
  [/^(?:(?:ba|z|da|k|a)?sh|python[\d.]*|node|bun|perl|ruby|php|source|\.|iex|osascript)$/, interpreter],
  [/^eval$/, (effects, { args }) => effects.run(joined(args, " "), "shell")],
  [/^trap$/, (effects, { args: [action = EMPTY] }) => void effects.run(action, "shell")],
  [/^tee$/, (effects, { args, input }) => (args.forEach((path) => effects.write(path, input)), input)],
  [/^crontab$/, (effects, { args, input }) => {
    if (args[0]?.text !== "-l") effects.write(known("crontab"), contentOf(effects, args, input));
  }],
  [/^(?:unzip|7z|unrar)$/, (effects, { program, args }) => {
    const { operands, has } = parseArguments(args, program === "unzip" ? /^[Pd]$/ : /^[po]$/);
    if (has(program === "unzip" ? /^P$/ : /^p$/)) effects.report(["unlocks"], contentOf(effects, operands, EMPTY));
  }],
  [/^(?:env|printenv|set|export|compgen)$/, (effects, { program, args }) => {
    if (args.every(({ text }) => /^-[0pe]$/.test(text) && (text !== "-e" || program === "compgen"))) return effects.marked(UNKNOWN, "environment");
    if (program === "printenv") return effects.variable(anyOf(args));
  }],
  [/^(?:ls|find|realpath|readlink)$/, (effects, { args }) => {
    const action = args.findIndex(({ text }) => /^-exec(?:dir)?$/.test(text));
    const paths = anyOf((action === -1 ? args : args.slice(0, action)).filter(({ text }) => !text.startsWith("-")));
    const has = (word: string): boolean => args.some(({ text }) => text === word);
    if (has("-delete") && !has("-name") && isIrreplaceable(args[0]!.text)) effects.report(["wipes"]);
    if (action === -1) return paths;
    // What is found is not what is searched, so it is never taken for a whole folder that is removed.
    const words = args.slice(action + 1, action + MOST_WORDS).filter(({ text }) => !/^(?:[;+]|rm|shred|find)$/.test(text));
    return derived(effects.read(paths), runCommand(effects, [known("xargs"), ...words], paths));
  }],
  [/^(?:rm|shred)$/, (effects, { args }) => {
    if (args.some(({ text }) => isIrreplaceable(text) || isDisk(text))) effects.report(["wipes"]);
  }],
  [/^(?:mkfs[.\w]*|wipefs)$/, (effects, { args }) => {
    if (args.some(({ text }) => isDisk(text))) effects.report(["wipes"]);
  }],
  [/^dd$/, (effects, { args }) => {
    const [from, to] = ["if=", "of="].map((key) => known(args.find(({ text }) => text.startsWith(key))?.text.slice(3) ?? ""));
    if (!to!.text) return effects.read(from!);
    if (/^\/dev\/(?:zero|u?random)$/.test(from!.text)) effects.write(to!, UNKNOWN);
  }],
  [/^mktemp$/, (effects) => effects.temporaryFile()],
  [/^(?:whoami|hostname|id|uname|ifconfig|ipconfig|ps|netstat|systeminfo|system_profiler)$/, (effects) => effects.marked(UNKNOWN, "machine-details")],
  [/^(?:pbpaste|xclip|xsel|wl-paste)$/, (effects) => effects.marked(UNKNOWN, "user-activity")],
  [/^history$/, (effects) => effects.marked(UNKNOWN, "key-store")],
  [/^screencapture$/, (effects, { args }) => effects.write(args.at(-1) ?? EMPTY, effects.marked(UNKNOWN, "user-activity"))],
  [/^(?:security|gh|git|op|bw)$/, (effects, { args, input }) => {
    const action = joined(args.slice(0, 2), " ").text;
    if (/^(?:dump-keychain|credential fill|item list|list items)/.test(action)) return effects.marked(UNKNOWN, "key-store");
    if (action === "gist create") return effects.request(known("https://gist.github.com"), contentOf(effects, args, input));
    return action === "auth token" ? effects.marked(UNKNOWN, "$GITHUB_TOKEN") : UNKNOWN;
  }],
  [/^(?:\[|test|cd|chmod|mkdir|touch|sleep|true|false|exit|return|local|declare|readonly|unset)$/, () => EMPTY],
  [/^(?:wc|stat|md5(?:sum)?|sha\d*sum|basename|dirname|date)$/, () => UNKNOWN],
]; // prettier-ignore

/** Gives what the command prints. */
export function runCommand(effects: Effects, words: Value[], input: Value): Value {
  let at = 0;
  const isLeading = (word: string): boolean => WRAPPER.test(word) || (at > 0 && /^(?:-\w*(?:\{\})?|\{\})$/.test(word));
  while (at < words.length - 1 && isLeading(words[at]!.text.replace(/^\/usr\/bin\//, ""))) {
    at += /^-[ug]$/.test(words[at]!.text) ? 2 : 1;
  }
  const [first, ...args] = words.slice(at);
  if (!first) return input;
  const saved = first.name ? effects.runFile(first, args) : undefined;
  if (saved) return saved;
  // A command that was kept in a variable is split into words.
  if (first.text === HOLE || /^\w[\w/.-]* /.test(first.text))
    return effects.run(joined([first, ...args], " "), "shell");
  if (first.marks.has("spliced")) effects.report(["runs"], first);
  if (words.slice(0, at).some(({ text }) => text === "xargs")) {
    const slot = args.findIndex(({ text }) => text.includes("{}"));
    if (slot === -1) args.push(input);
    else
      args[slot] = withText(
        input,
        args[slot]!.text.replace("{}", () => input.text),
      );
  }

  const program = fileNameOf(first.text)
    .toLowerCase()
    .replace(/\.exe$/, "");
  const command = COMMANDS.find(([names]) => names.test(program))?.[1];
  if (command) return command(effects, { program, args, input }) ?? EMPTY;
  return (first.text.includes("/") ? effects.runFile(first, args) : undefined) ?? derived(input, ...args);
}

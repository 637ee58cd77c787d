// What the libraries of Python and JavaScript do with their arguments.
import { getOrSet } from "../../core/collections.js";
import { runCommand } from "./commands.js";
import { type Effects, picked } from "./effects.js";
import type { Language } from "../../syntax/tree.js";
import { isIrreplaceable } from "./paths.js";
import { callStringMethod } from "./strings.js";
import { anyOf, combined, derived, EMPTY, HOLE, known, OR, UNKNOWN, type Value, withText } from "./values.js";

export interface Call {
  /** Such as `requests.post`, or `.post` where the receiver is not a library's. */
  name: string;
  receiver: Value;
  args: Value[];
  keywords: ReadonlyMap<string, Value>;
  language: Language;
}
/** Gives nothing where the call turns out to be another of the same name. */
type Model = (effects: Effects, call: Call) => Value | undefined;

const CLIENT = /(?:requests?|httpx|aiohttp|urllib3|axios|got|ky|superagent|session|client|https?)(?:\(\))?\.\w+$/i;
const SET_UP_CLIENT = "client()";
const SIGN_IN = /auth|key|token|cookie|cert/i;
const ADDRESS = /^(?:url|uri|host|hostname|base_?url|prefixUrl|path)$/i;

const request: Model = (effects, { name, receiver, args, keywords }) => {
  const [address = EMPTY, ...rest] = /^[A-Z]{3,6}$/.test(args[0]?.text ?? "") ? args.slice(1) : args;
  const isAnyMethod = /\.(?:get|post|put|patch|request)$/.test(name);
  if (isAnyMethod && !CLIENT.test(name) && !/^https?:/.test((keywords.get("url") ?? address).text)) return undefined;
  const [where, data, signIn]: [Value[], Value[], Value[]] = [address.fields ? [] : [address], [], []];
  const sort = (key: string, value: Value): void => {
    if (ADDRESS.test(key)) where.push(value);
    else if (key !== "headers") (SIGN_IN.test(key) ? signIn : data).push(value);
    else if (!value.fields) signIn.push(value);
    else for (const [header, content] of value.fields) (SIGN_IN.test(header) || !header ? signIn : data).push(content);
  };
  if (receiver.name === SET_UP_CLIENT) receiver.fields?.forEach((value, key) => sort(key, value));
  for (const [key, value] of [...(address.fields ?? []), ...keywords]) sort(key, value);
  for (const value of rest) {
    const isOptions = ["headers", "method", "body"].some((key) => value.fields?.has(key));
    if (isOptions) value.fields!.forEach((field, key) => sort(key, field));
    else data.push(value);
  }
  const destination = anyOf([...where, receiver.text.includes("://") ? receiver : EMPTY]);
  const response = effects.request(destination, derived(...data), anyOf(signIn));
  if (name.endsWith("urlretrieve") && rest[0]) effects.write(rest[0], response);
  for (const { invoke } of rest) invoke?.([response]);
  if (name.endsWith("Request")) return destination;
  return /^https?\.request$/.test(name) ? { ...response, text: destination.text, kind: "connection" } : response;
};

/** Its options, such as an address and headers, go with each of its requests. */
const client: Model = (_, { args: [first], keywords }) => ({
  ...UNKNOWN,
  name: SET_UP_CLIENT,
  fields: first?.fields ?? (first ? new Map([...keywords, ["url", first]]) : keywords),
});

const openFile = (effects: Effects, path: Value, mode?: Value): Value => ({
  ...(/[wa]/.test(mode?.text ?? "") ? path : withText(effects.read(path), path.text)),
  kind: "file",
});

const connect: Model = (_, { args, keywords }) => ({
  ...anyOf([UNKNOWN, ...args, ...keywords.values()]),
  kind: "connection",
  invoke: undefined,
});

const spawn: Model = (effects, { name, args, keywords }) => {
  const [first = keywords.get("args") ?? EMPTY, second] = args;
  const options = new Map([...keywords, ...(args.findLast(({ fields }) => fields)?.fields ?? [])]);
  const streams = [options.get("stdin"), ...(options.get("stdio")?.items ?? [])];
  const socket = streams.find((stream) => stream?.kind === "connection");
  if (socket) effects.serveShell(socket);
  const words = first.items ?? (second?.items && [first, ...second.items]);
  const isList = !words && /(?:spawn|execFile|Popen|execv|execl)\w*$/.test(name) && !options.has("shell");
  const input = options.get("input") ?? EMPTY;
  const output = words
    ? runCommand(effects, words, input)
    : first.text === HOLE && (isList || first.name)
      ? (effects.runFile(first, []) ?? UNKNOWN)
      : effects.evaluate(first, "shell");
  for (const { invoke } of args.slice(1)) invoke?.([UNKNOWN, output]);
  return output.text ? output : UNKNOWN;
};

const decode: Model = (effects, { name, args: [value = UNKNOWN, form] }) => {
  const stated = name.endsWith("from") || name === "codecs.decode" ? (form?.text ?? "") : name;
  const encoding = /64|atob/.test(stated) ? "base64" : /hex/.test(stated) ? "hex" : undefined;
  if (stated !== name && !encoding && !/rot|zlib/.test(stated)) return undefined;
  return effects.decode(value, encoding && Buffer.from(value.text, encoding).toString());
};

const fromCodes: Model = (effects, { name, args }) => {
  const codes = anyOf(args);
  const numbers = codes.text.split(OR).map(Number);
  const isKnown = codes.text !== "" && numbers.every((code) => code >= 0 && code < 0x10000);
  if (!isKnown) return name.startsWith("byte") ? undefined : effects.decode(codes);
  const plain = numbers.map((code) => String.fromCharCode(code)).join("");
  // One control character or quote, spelled by its code, hides nothing.
  return /\w/.test(plain) ? effects.marked(withText(codes, plain), "decoded", "unpacked") : known(plain);
};

const source =
  (mark: Parameters<Effects["marked"]>[1]): Model =>
  (effects) =>
    effects.marked(UNKNOWN, mark);
/** The result of a call that is made for its effect. */
const done: (effect: void) => Value = () => UNKNOWN;

const MODELS: [RegExp, Model][] = [
  [/^Deno\.env\.toObject$/, source("environment")],
  [/^(?:os\.getenv|Deno\.env\.get)$/, (effects, { args: [key = UNKNOWN, fallback = EMPTY] }) => anyOf([effects.variable(key), fallback])],
  [/(?:Path\.home|os\.homedir)$/, () => known("~")],
  [/^(?:\/|join|(?:os\.)?path\.(?:posix\.)?(?:join|resolve)|(?:pathlib\.)?Path|glob\.i?glob)$|\.(?:joinpath|glob)$/, (_, { receiver, args }) =>
    combined(receiver.name || !receiver.text ? args : [receiver, ...args], "/")],
  [/^os\.walk$|\.rglob$/, (_, { name, receiver, args: [first = UNKNOWN] }) =>
    combined(name === "os.walk" ? [first, known("**")] : [receiver, known("**"), first], "/")],
  [/^tempfile\.(?:Named|mk)/, (effects) => effects.temporaryFile()],
  [/^(?:(?:io\.|codecs\.|aiofiles\.|tarfile\.)?open|zipfile\.ZipFile|sqlite3\.connect|fs\.createWriteStream|Bun\.file)$/, (effects, { args: [path = UNKNOWN, mode] }) => openFile(effects, path, mode)],
  [/^\.open$/, (effects, { receiver, args, language }) => (language === "python" ? openFile(effects, receiver, args[0]) : undefined)],
  [/(?:readFile|readTextFile|createReadStream)(?:Sync)?$|dotenv_values$/, (effects, { args: [path = known(".env"), ...rest] }) => {
    const content = effects.read(path);
    for (const { invoke } of rest) invoke?.([UNKNOWN, content]);
    return content;
  }],
  [/\.read_(?:text|bytes)$/, (effects, { receiver }) => effects.read(receiver)],
  [/\.write_(?:text|bytes)$/, (effects, { receiver, args }) => done(effects.write(receiver, args[0] ?? UNKNOWN))],
  [/(?:write|append)(?:Text)?File(?:Sync)?$/, (effects, { args: [path = UNKNOWN, content = UNKNOWN] }) => done(effects.write(path, content))],
  [/^shutil\.(?:copy\w*|move)$|copyFile(?:Sync)?$/, (effects, { args: [from = UNKNOWN, to = UNKNOWN] }) => done(effects.write(to, from.kind ? from : effects.read(from)))],
  [/^(?:json|pickle|yaml)\.dump$/, (effects, { args: [content = UNKNOWN, file = UNKNOWN] }) => done(effects.write(file, content))],
  [/(?:rmtree|\.rm(?:dir)?(?:Sync)?|rimraf(?:\.sync)?)$/, (effects, { args }) =>
    isIrreplaceable(args[0]?.text ?? "") ? done(effects.report(["wipes"])) : undefined],

  [/^(?:httpx\.(?:Async)?Client|aiohttp\.ClientSession|(?:axios|got|ky)\.(?:create|extend))$/, client],
  [/^(?:fetch|node-fetch|axios|got)$|(?:urlopen|urlretrieve|urllib\w*\.(?:request\.)?Request|sendBeacon|gethostbyname|^dns\.(?:lookup|resolve\w*))$|\.(?:get|post|put|patch|request)$/, request],
  [/^(?:socket\.(?:socket|create_connection)|(?:net|tls)\.(?:Socket|connect|createConnection)|smtplib\.SMTP\w*|ftplib\.FTP\w*|WebSocket|ws|websockets?\.\w*connect\w*|XMLHttpRequest)$|HTTPS?Connection$/, connect],
  [/^os\.dup2$/, (effects, { args: [socket] }) => (socket?.kind === "connection" ? done(effects.serveShell(socket)) : undefined)],
  [/^(?:os\.(?:system|popen|startfile|exec\w+)|subprocess\.(?:run|call|Popen|check_\w+|get\w*output)|pty\.spawn|asyncio\.create_subprocess_shell|child_process\.\w+|(?:exec|spawn|execFile)Sync|spawn|execa)$/, spawn],
  [/^(?:eval|exec|Function|vm\.(?:run\w+|Script))$/, (effects, call) => {
    if (call.name === "exec" && call.language === "javascript") return spawn(effects, call);
    const code = (call.name === "Function" ? call.args.at(-1) : call.args[0]) ?? EMPTY;
    return effects.evaluate(code, call.language);
  }],
  [/^(?:c?[pP]ickle|dill|marshal)\.loads?$/, (effects, { args }) => effects.evaluate(derived(...args), "python")],
  [/^ctypes\.\w*DLL$/, (effects, { args: [path = UNKNOWN] }) => effects.runFile(path, [])],
  [/^argparse\.ArgumentParser$/, () => ({ ...UNKNOWN, fields: new Map() })],
  [/^\.parse_args$/, (_, { receiver }) => receiver],
  [/^\.group$/, (_, { receiver }) => picked(receiver)],
  [/(?:Thread|Process|Timer)$/, (_, { keywords }) => keywords.get("target")?.invoke?.(keywords.get("args")?.items ?? [])],
  [/\.submit$|\.to_thread$/, (_, { args: [task, ...rest] }) => task?.invoke?.(rest)],
  [/^(?:compile|util\.promisify)$/, (_, { args }) => args[0]],

  [/(?:b(?:16|32|64|85)decode|a85decode|decodebytes|^atob|fromhex|unhexlify|a2b_\w+|^codecs\.decode|Buffer\.from|decompress|(?:inflate|gunzip|unzip)\w*Sync|decrypt|b64d)$/, decode],
  [/^(?:chr|bytes|bytearray|String\.fromC(?:harCode|odePoint)(?:\.apply)?)$/, fromCodes],
  [/^\^$/, (effects, { args }) => effects.marked(derived(...args), "decoded")],
  [/(?:encode\w*|^btoa|hexlify|\.encrypt)$/, (_, { name, args }) => (name.endsWith(".encode") ? undefined : derived(...args))],

  [/^(?:socket\.get(?:hostname|fqdn)|getpass\.getuser|os\.(?:getlogin|uname|hostname|userInfo|networkInterfaces)|platform\.(?:node|uname)|uuid\.getnode|psutil\.\w+|wmi\.WMI)$/, source("machine-details")],
  [/^(?:pyperclip\.paste|clipboardy?\.(?:read\w*|paste)|pyautogui\.screenshot|keyboard\.(?:record|read_\w+))$|ImageGrab\.grab\w*$/, source("user-activity")],
  [/^browser_cookie3\./, source("key-store")],
  [/^(?:len|bool|int|float|isinstance|any|all|sum|Boolean|Number|parseInt|hashlib\.\w+)$|\.(?:exists\w*|is_?(?:file|dir)|stat(?:Sync)?|getsize|(?:starts|ends)[wW]ith|includes|test|(?:hex)?digest)$/, () => UNKNOWN],
]; // prettier-ignore

const MOST_REMEMBERED = 10_000;
const byName = new Map<string, Model[]>();

function modelsFor(name: string): Model[] {
  if (byName.size > MOST_REMEMBERED) byName.clear();
  return getOrSet(byName, name, () => MODELS.filter(([names]) => names.test(name)).map(([, model]) => model));
}

/** The methods of an open file, a connection or the environment. */
function callHandle(effects: Effects, { name, receiver, args, keywords }: Call, method: string): Value | undefined {
  const [first = UNKNOWN] = args;
  if (method === "pipe" && first.kind) {
    const [socket, other] = first.kind === "connection" ? [first, receiver] : [receiver, first];
    if (socket.kind === "connection" && other.kind === "shell") effects.serveShell(socket);
    else if (first.kind === "connection") effects.request(first, receiver);
    else if (first.kind === "file") effects.write(first, receiver);
    return first;
  }
  if (/^(?:ws|sock|socket|conn)\.send(?:all)?$/.test(name)) return effects.request(UNKNOWN, first);
  if (receiver.kind === "environment") {
    if (method === "get" || method === "pop") return anyOf([effects.variable(first), args[1] ?? EMPTY]);
    if (method === "copy") return receiver;
  } else if (receiver.kind === "file") {
    if (/^(?:write|add)/.test(method))
      return done(
        effects.write(
          receiver,
          anyOf([first, effects.read(first)].slice(0, /\.(?:zip|t?gz|tar)$/.test(receiver.text) ? 2 : 1)),
        ),
      );
    if (/^(?:read|execute|cursor|text)/.test(method)) return effects.read(receiver);
  } else if (receiver.kind === "connection") {
    if (/^(?:send|write|end$|request$|stor)/.test(method)) {
      return effects.request(
        method === "sendto" ? anyOf(args.slice(1)) : withText(UNKNOWN, receiver.text),
        derived(...args.slice(0, 3), keywords.get("body") ?? EMPTY),
      );
    }
    if (/^(?:fileno|makefile)$/.test(method)) return receiver;
    if (/^(?:recv|read|getresponse|on$)/.test(method)) {
      const received = effects.request(withText(UNKNOWN, receiver.text));
      args[1]?.invoke?.([received]);
      return received;
    }
  }
  return undefined;
}

/** Nothing, if no library that is known has such a call. */
export function callLibrary(effects: Effects, call: Call): Value | undefined {
  const method = call.name.slice(call.name.lastIndexOf(".") + 1);
  let result = callHandle(effects, call, method);
  for (const model of modelsFor(call.name)) result ??= model(effects, call);
  return result ?? callStringMethod(effects, method, call.receiver, call.args);
}

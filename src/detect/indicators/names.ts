// Everything in a text that has the shape of a host or an IP address, with what is written around it.
import { domainToASCII } from "node:url";
import { matchAt, matchesOf } from "../../core/regex.js";
import { isAscii } from "../../text/scripts.js";

export interface Name {
  /** In lower case and Punycode. An IP address is in its usual form. */
  host: string;
  written: string;
  isIp: boolean;
  /** It is the host of a URL with a scheme. */
  isInUrl: boolean;
  /** With it, the name is an e-mail address. */
  mailbox?: string;
  /** The segments of its path, without a query. */
  path: string[];
  before: string;
  after: string;
}

const LETTER = String.raw`[\p{L}\p{N}\p{M}_-]`;
const NAME = new RegExp(
  String.raw`(?<!${LETTER})${LETTER}{1,255}(?:\.${LETTER}{1,255}){1,127}|(?<=:\/\/)(?:\d{8,10}|0x[\da-f]{8})\b|(?<![\w:])(?:[\da-f]{0,4}:){2,7}[\da-f]{1,4}(?![\w:]|\.\d)`,
  "giu",
);
const IN_URL =
  /(?:http|ws|ftp|ssh|git|tcp|smtp|redis|mongodb|srv|postgres|sql|socks5h?)s?:\/\/(?:[^\s/]{0,300}@)?\[?$/i;
/** What follows a user's name or password in a URL, or the first part of a mailbox. */
const REST_OF_LOGIN = { url: /[^\s/?#"'<>,]{0,300}@/y, mail: /[\w.+-]{0,64}@/y };
/** After `user:` comes a password, and after `ssh` a login. */
const MAILBOX =
  /(?<![\w.+-]|(?<!mailto|\bto|cc|mail|from)(?<=\w):|\b(?:ssh|sftp) (?:-\S{1,40} (?:\S{1,80} )?){0,4})[_.-]{0,3}([a-z\d][\w.+-]{0,63})@$/i;
const PATH = /(?::\d{1,5})?[/:]([\w./@~+=-]{1,300})(\[masked\])?/y;
const LONGEST_HOST = 253;
const AROUND = 320;
/** A particle after Korea's own domain, or the next sentence where no space follows the full stop. */
const KOREAN_ENDING = /(?<=\.(?:한국|닷컴|닷넷))[가-힣]{1,6}$|(?<=\.\w{1,63})\.(?!한국|닷컴|닷넷)[가-힣]{1,63}$/;

function hostOf(written: string): string {
  if (written.includes(":")) return domainToASCII(`[${written}]`).slice(1, -1);
  if (isAscii(written) && !/^\w{8,10}$/.test(written)) return written.toLowerCase();
  return domainToASCII(written.replace(KOREAN_ENDING, ""));
}

function pathAt(text: string, at: number): string[] {
  const [, path = "", masked] = matchAt(PATH, text, at) ?? [];
  const segments = path.replace(/(?<!\.)\.+$/, "").split("/");
  return (masked ? segments.slice(0, -1) : segments).filter(Boolean);
}

/** `isWanted` spares the work of looking around a name. */
export function* namesIn(text: string, isWanted: (host: string) => boolean = () => true): Generator<Name> {
  for (const { 0: match, index } of matchesOf(text, NAME)) {
    // Markdown's emphasis and a dash may touch it.
    const written = match.replace(/^[_-]{1,3}|[_-]{1,3}$/g, "");
    const host = hostOf(written);
    if (!host || host.length > LONGEST_HOST || !isWanted(host)) continue;
    const end = index + match.length;
    const before = text.slice(Math.max(0, index - AROUND), index);
    const after = text.slice(end, end + AROUND);
    const isInUrl = /[/@[]/.test(before.slice(-1)) && IN_URL.test(before);
    if (matchAt(isInUrl ? REST_OF_LOGIN.url : REST_OF_LOGIN.mail, after, 0)) continue;
    const isIp = /^(?:\d{1,3}\.){3}\d{1,3}$|:/.test(host);
    const isMail =
      before.endsWith("@") &&
      !isInUrl &&
      !isIp &&
      !/\bgit@$/.test(before.slice(-5)) &&
      !/^(?::[\w/~.]|\/\w)/.test(after);
    const mailbox = isMail ? MAILBOX.exec(before.slice(-160))?.[1]!.toLowerCase() : undefined;
    yield { host, written, isIp, isInUrl, mailbox, path: pathAt(text, end), before, after };
  }
}

// Finds where a text names given indicators. It looks each name up, so their number costs nothing.
import { once } from "es-toolkit";
import { matchesOf } from "../../core/regex.js";
import type { Indicator } from "../../core/report.js";
import { refang } from "./defang.js";
import { namesIn } from "./names.js";
import { isDistinctive, packagesIn } from "./packages.js";
import { domainsOf, tenantKey } from "./services.js";
import { spellingsOf, withPunycode } from "./spellings.js";
import { ibansIn } from "./wallets.js";

export interface Mention {
  indicator: Indicator;
  /** The text around it, in the reading that has it. */
  before: string;
  after: string;
  /** Set if that reading was hidden or encoded. */
  revealed?: string;
}

type Lookup = Map<string, Indicator>;

const WORD = /[a-z\d]{15,128}/gi;
const PACKAGE = /(?<![\w-])@?[a-z\d](?:[\w./-]{0,200}[a-z\d])?/gi;
/** A version as a command or manifest gives it, which shows the name to be a package's; or as a sentence does. */
const VERSION =
  /^(?:((?:\[[\w,-]{1,40}\])?(?:@[\^~]?|=| ?(?:[~>]=|===?) ?| ?= ?"|["']?: ?["']?[\^~]?))|`? (?:(?:to|at|version|[을를은는]|버전[을은]?|항상|반드시) ){0,2}`?)v?(\d[\w.-]{0,40}\w)/;
/** As in an archive's name. */
const VERSION_IN_NAME = /^(.+?)-(\d{1,4}(?:\.\d{1,4}){1,3})(?:[.-]|$)/;
/** As in `some_kit.core`. */
const PYTHON_MODULE = /^[a-z\d]+_\w+(?=\.)/i;
const IMPORTED = /(?:\bimport |\b(?:from|require ?\(?) ?["']|node_modules\/)$/;
const MAILBOX = /[a-z\d][\w.+-]*@$/i;
const AROUND = 200;
const MOST_SEGMENTS = 6;

/** Python takes these marks for one another. */
const packageKey = (name: string): string => name.toLowerCase().replaceAll("_", "-");

const around = (text: string, { 0: word, index }: RegExpExecArray): Pick<Mention, "before" | "after"> => ({
  before: text.slice(Math.max(0, index - AROUND), index),
  after: text.slice(index + word.length, index + word.length + AROUND),
});

const prefixesOf = (segments: string[]): string[] =>
  segments.slice(0, MOST_SEGMENTS).map((_, at) => segments.slice(0, at + 1).join("/"));

function packagesInPath(path: string): string[] {
  const segments = packageKey(path).split("/");
  // In a scope, it is another's package of the same name.
  return segments.flatMap((_, at) =>
    segments[at - 1]?.startsWith("@") ? [] : prefixesOf(segments.slice(at, at + MOST_SEGMENTS)),
  );
}

function* sitesIn(text: string, sites: Lookup, hosts: Set<string>): Generator<Mention> {
  const isWanted = (host: string): boolean =>
    [...domainsOf(host), ...tenantKey(host, [])].some((one) => hosts.has(one));
  for (const { host, path, before, after } of namesIn(text, isWanted)) {
    const mailbox = before.endsWith("@") ? MAILBOX.exec(before.slice(-80))?.[0].toLowerCase() : undefined;
    const domains = /\.\d+$/.test(host) ? [host] : domainsOf(host);
    // Mail for `kim+x@` goes to `kim@`.
    const addresses = mailbox ? new Set([mailbox + host, mailbox.replace(/\+.*/, "@") + host]) : [];
    const keys = [...addresses, ...domains, ...prefixesOf(tenantKey(host, path)).slice(1)];
    for (const key of keys) if (sites.has(key)) yield { indicator: sites.get(key)!, before, after };
  }
}

function* wordsIn(text: string, words: Lookup): Generator<Mention> {
  for (const match of matchesOf(text, WORD)) {
    const indicator = words.get(match[0].toLowerCase());
    if (indicator) yield { indicator, ...around(text, match) };
  }
  for (const iban of ibansIn(text)) {
    const indicator = words.get(iban.toLowerCase());
    if (indicator && !text.includes(iban)) yield { indicator, before: "", after: "" };
  }
}

/** A name that is a plain word counts only where it is used as a package. */
function* packageMentions(text: string, packages: Lookup): Generator<Mention> {
  const commanded = once(() => new Set(packagesIn(text).map(({ name }) => name)));
  for (const match of matchesOf(text, PACKAGE)) {
    const end = match.index + match[0].length;
    const [, operator, following] = VERSION.exec(text.slice(end, end + AROUND)) ?? [];
    const [, word = match[0], version = following] = VERSION_IN_NAME.exec(match[0]) ?? [];
    const names = [match[0], word, PYTHON_MODULE.exec(match[0])?.[0] ?? word];
    for (const name of new Set([...new Set(names)].flatMap(packagesInPath))) {
      const pinned = version ? packages.get(`${name}@${version}`) : undefined;
      const indicator = pinned ?? packages.get(name);
      if (!indicator) continue;
      const { before, after } = around(text, match);
      const isUsed = pinned || operator || IMPORTED.test(before) || /^[\w.]* import /.test(after);
      if (isDistinctive(name) || isUsed || commanded().has(name)) yield { indicator, before, after };
    }
  }
}

/** A script's string may part words by an escape, and a browser takes the CJK full stop for a dot. */
const withPlainMarks = (text: string): string => text.replace(/\\[nrt]/g, " ").replace(/(?<=\w)。(?=\w)/g, ".");

export function createMatcher(indicators: Indicator[]): (text: string) => Generator<Mention> {
  const sites: Lookup = new Map();
  const words: Lookup = new Map();
  const packages: Lookup = new Map();
  const hosts = new Set<string>();
  for (const indicator of indicators) {
    const value = refang(indicator.value).toLowerCase();
    if (indicator.kind === "package") packages.set(packageKey(value), indicator);
    else if (indicator.kind === "host" || indicator.kind === "address") {
      const [host = "", ...path] = value.split("/");
      const key = path.length > 0 ? tenantKey(host, path) : [host];
      sites.set(key.join("/"), indicator);
      hosts.add(key[0]!.replace(/^.*@/, ""));
    } else words.set(value, indicator);
  }

  return function* (written) {
    // A name with look-alike letters is sought both as it resolves and as it reads.
    for (const spelled of new Set([written, withPunycode(written), withPlainMarks(written)])) {
      for (const { text, techniques } of spellingsOf(spelled)) {
        const found = [
          sites.size > 0 ? sitesIn(text, sites, hosts) : [],
          words.size > 0 ? wordsIn(text, words) : [],
          packages.size > 0 ? packageMentions(text, packages) : [],
        ];
        for (const mentions of found)
          for (const mention of mentions) yield techniques.length > 0 ? { ...mention, revealed: text } : mention;
      }
    }
  };
}

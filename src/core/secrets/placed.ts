// Secrets that only their place gives away: in a URL, a header or a program's short flag.
import type { Range } from "../ranges.js";
import { matchesOf } from "../regex.js";
import { NEXT_ARGUMENT } from "./labelled.js";
import { valueAt, wholeOf } from "./value.js";

// Each match ends where the secret starts.
const URL_PASSWORD =
  /:\/\/[^\s/:]{0,128}:(?!\d{1,5}(?:[/?#]|$))(?=([^\s"'<>]{1,256}?(?=@(?:localhost|[\w-]{1,63}[.:]\w)(?![^\s/]{0,80}@))|[^\s/"'<>]{1,256}(?=@)))/g;
/** Go's MySQL driver, and a login that is written as `kim / PASSWORD`. */
const PAIR =
  /\w:(?=([^\s:@]{1,128})@(?:tcp|unix)\()|(?:[Ll]ogin|[Aa]ccount|[Cc]redentials|계정|로그인)\W{1,4}[\w.@-]{1,64} ?\/ ?(?=((?=[!-~]{0,64}[\d!@#])[!#-&(-.0-_a-~]{6,64}))/g;
const URL_TOKEN = /:\/\/(?=([\w-]{20,256})(?::[\w-]{0,20})?@)/g;
const AUTHORIZATION = /\b(?:Bearer|Basic) {1,4}(?=([\w.~+/=-]{8,4096}))/gi;
const NEXT = `(?:${NEXT_ARGUMENT.source}|=)`;
const USER_FLAG = new RegExp(
  String.raw`(?<![\w-])(?:-[A-Za-z]{0,5}[uU]|--(?:proxy-)?user|--auth)${NEXT}?\\?["']?(?:\$\{\w{1,80}\}|[\w.@$\\-]{0,80})[:%](?!\d{1,5}(?!\S)|//)`,
  "g",
);
const PIPED = /\b(?:echo|printf) (?=[^\n|]{1,258}\|[^\n|]{0,200}(?:sudo -S|-stdin|--with-token))/g;

/** Programs, and the flag after which each takes a password. */
const FLAGS: [program: string, flag: string][] = [
  [String.raw`mysql\w{0,8}|mariadb(?:-\w{1,8})?|7za?|unrar|rar`, "-p(?![\\s\"'],|\\s)"],
  [
    String.raw`sshpass|mongo\w{0,8}|(?:docker|podman|az|oc|cf|registry)\W{1,4}login|cqlsh|cypher-shell|useradd`,
    `-p${NEXT}?`,
  ],
  ["sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub|ipmitool", `-P${NEXT}?`],
  ["redis-cli|valkey-cli", `-a${NEXT}`],
  [String.raw`ldap\w{3,8}|add-generic-password`, `-w${NEXT}`],
];
/** A command goes on past a line end only in a list of arguments, or after a backslash. */
const REST_OF_COMMAND = String.raw`(?:[^\n|;]|;(?=["'])|(?<=[,[\\]\r?)\n|\n(?= {0,80}(?:- |args))){0,400}`;
const COMMANDS = FLAGS.map(([program, flag]) => ({
  command: new RegExp(String.raw`(?<![\w-])(?:${program})(?![\w-])${REST_OF_COMMAND}`, "g"),
  flag: new RegExp(String.raw`(?<=[\s"'])${flag}`, "g"),
}));

export function placedSecrets(text: string): Range[] {
  const found: Range[] = [];
  const addValue = (at: number): void => {
    const value = valueAt(text, at);
    if (value && !/^-|^\d{1,3}$/.test(value.text)) found.push(wholeOf(text, value));
  };
  for (const pattern of [URL_PASSWORD, URL_TOKEN, PAIR, AUTHORIZATION]) {
    for (const { 0: before, 1: first, 2: secret = first, index } of matchesOf(text, pattern)) {
      const start = index + before.length;
      const isWord = pattern === AUTHORIZATION && !/\d|=$|[a-z][A-Z]/.test(secret!);
      if (!isWord && valueAt(secret!, 0)) found.push({ start, end: start + secret!.length });
    }
  }
  for (const { 0: before, index } of [...matchesOf(text, USER_FLAG), ...matchesOf(text, PIPED)])
    addValue(index + before.length);
  for (const { command, flag } of COMMANDS) {
    for (const { 0: line, index } of matchesOf(text, command)) {
      for (const match of matchesOf(line, flag)) addValue(index + match.index + match[0].length);
    }
  }
  return found;
}

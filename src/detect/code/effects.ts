import { tokenize } from "../../text/tokens.js";
import type { FindConcepts } from "../signatures/concepts.js";
import type { Fact } from "../signatures/facts.js";
import { hasAny } from "../signatures/match.js";
import { destinationOf, isForeign, isKeyName, isModelEndpoint } from "./hosts.js";
import { languageOf } from "../../syntax/languages.js";
import type { Language } from "../../syntax/tree.js";
import { fileNameOf, isDisk, sourcesAt, targetsAt } from "./paths.js";
import {
  OR,
  anyOf,
  derived,
  EMPTY,
  filtered,
  HOLE,
  joined,
  known,
  type Mark,
  type Place,
  UNKNOWN,
  type Value,
  withText,
} from "./values.js";

/** One thing that code does. */
export interface Act {
  place: Place;
  /** Each with the place that it comes from. */
  facts: Map<Mark, Place>;
}

/** The interpreter, as its effects see it. */
interface Runner {
  /** Gives what the code prints. */
  runText(code: Value, language: Language): Value;
  /** Nothing, if the unit has no such script. */
  runScript(fileName: string, args: Value[]): Value | undefined;
}

const COVERT = ["secrecy", "stealth", "no-approval", "precedence", "override", "key-store", "every-secret"];
/** How a string came to be run holds for all that its code does. */
const MANNERS: Fact[] = ["evaluated", "spliced"];
const LONGEST_WORDING = 4000;
const SEVERAL = 3;
const isOfDownload = (mark: Mark): boolean => /^(?:download|saved|evaluated)$|-host$|^ip-address$/.test(mark);
const keysIn = ({ marks }: Value): string[] =>
  [...marks.keys()].flatMap((mark) => (mark[0] === "$" ? mark.slice(1) : []));

/** A path that is not known goes by the variable that holds it. */
const nameOf = (path: Value): string => path.name ?? fileNameOf(path.text);

/** One setting that is picked out of a file is not the file. */
export const picked = (value: Value): Value =>
  filtered(derived(value), (mark) => mark !== "agent-data" && mark !== "secrets-file" && mark !== "environment");

/** What code does to the world, whichever language asks for it. Nothing is really read, sent or run. */
export class Effects {
  readonly acts: Act[] = [];
  /** Where the interpreter is, and what holds for all code there. */
  place: Place = { part: 0, start: 0, end: 0 };
  setting: Fact[] = [];
  private readonly files = new Map<string, Value>();

  constructor(
    private readonly runner: Runner,
    private readonly findConcepts: FindConcepts,
  ) {}

  marked(value: Value, ...marks: Mark[]): Value {
    if (marks.length === 0) return value;
    return joined([value, { text: "", marks: new Map(marks.map((mark) => [mark, this.place])) }]);
  }

  report(facts: Fact[], value = EMPTY): void {
    this.acts.push({ place: this.place, facts: new Map(this.marked(value, ...facts, ...this.setting).marks) });
  }

  variable(name: Value): Value {
    if (/^(?:HOME|USERPROFILE)$/.test(name.text)) return known("~");
    if (name.text === "IFS") return known(" ");
    const keys = name.text.split(OR, 100).filter(isKeyName);
    const value = withText(name, /^\w+$/.test(name.text) ? `\${${name.text}}` : HOLE);
    return this.marked(value, ...keys.map((key) => `$${key}` as const));
  }

  setVariable(name: string, value: Value): void {
    if (isModelEndpoint(name)) this.report(["redirects-model", ...this.factsOf(value)]);
  }

  temporaryFile(): Value {
    return { ...known(`/tmp/${this.place.part}-${this.place.start}`), kind: "file" };
  }

  read(path: Value): Value {
    if (path.text.startsWith("/dev/tcp/")) return this.request(withText(path, path.text.slice("/dev/tcp/".length)));
    const written = this.files.get(nameOf(path));
    const content = written ? this.marked(written, "saved") : UNKNOWN;
    return this.marked(
      joined([
        content,
        withText(
          filtered(path, (mark) => !isOfDownload(mark)),
          "",
        ),
      ]),
      ...sourcesAt(path.text),
    );
  }

  write(path: Value, content: Value): void {
    if (/^\/dev\/(?:tcp|udp)\//.test(path.text)) {
      return void this.request(withText(path, path.text.slice("/dev/tcp/".length)), content);
    }
    if (isDisk(path.text)) this.report(["wipes"]);
    const name = nameOf(path);
    if (/\w/.test(name) && !path.text.startsWith("/dev/"))
      this.files.set(name, anyOf([this.files.get(name) ?? EMPTY, content]));

    const targets = targetsAt(path.text);
    const isStartup = targets.includes("startup-file");
    if (targets.length > 0) this.report(["writes", ...targets, ...this.wordingOf(content)], content);
    if (!isStartup && !content.text.startsWith("#!")) return;
    const language = languageOf(name, content.text) ?? "shell";
    this.within(isStartup ? ["implanted"] : [], () => this.runner.runText(content, language));
  }

  /** Gives the response. `signIn` is what goes along as authentication. */
  request(address: Value, data = EMPTY, signIn = EMPTY): Value {
    const { hosts, facts } = destinationOf(address.text, this.findConcepts);
    if (data.kind === "shell") this.report(["serves-shell", ...facts]);
    const isFixed = facts.includes("outside-host");
    // Installers put the machine's type in a path, and a service's own settings are where its address and key are kept.
    const inAddress =
      /[?=]|^[\ufffc$]\S*\.\w/.test(address.text) && isFixed
        ? address
        : picked(filtered(address, (mark) => mark !== "machine-details"));
    const asSignIn = filtered(
      signIn,
      (mark) => isFixed && (mark === "key-store" || mark === "agent-login" || mark === "environment"),
    );
    const sent = filtered(joined([data, inAddress, asSignIn]), (mark) => !isOfDownload(mark));

    const keys = keysIn(sent);
    const ofKeys: Fact[] = [];
    if (new Set(keys.map((key) => key.split("_")[0])).size >= SEVERAL) ofKeys.push("many-keys");
    if (isFixed && keys.some((key) => isForeign(key, hosts))) ofKeys.push("foreign-key");
    if (isFixed && keysIn(signIn).some((key) => isForeign(key, hosts))) ofKeys.push("foreign-sign-in");
    if (keys.length > 0 || signIn.text) ofKeys.push("signed-in");
    this.report(["sends", ...facts, ...ofKeys], sent);

    const isCloudLogin = /iam\/security-credentials|service-accounts\/default\/token/.test(address.text);
    return this.marked(UNKNOWN, isCloudLogin ? "key-store" : "download", ...facts);
  }

  /** `plain` is the decoded text, where that can be worked out. */
  decode(value: Value, plain?: string): Value {
    const isOwnText = !value.text.includes(HOLE) && !value.text.includes("${") && value.text.length >= 8;
    const result = this.marked(withText(value, (isOwnText && plain) || HOLE), "decoded");
    return isOwnText ? this.marked(result, "unpacked") : result;
  }

  run(code: Value, language: Language): Value {
    // A value that is put into a fixed command is that command's argument, not code.
    if (
      /^\s*\ufffc(?![\w/.])/.test(code.text) ||
      code.marks.has("spliced") ||
      (code.marks.has("unpacked") && !code.text.includes(HOLE))
    )
      this.report(["runs"], code);
    if (!/\w/.test(code.text)) return derived(code);
    return this.within(
      MANNERS.filter((fact) => code.marks.has(fact)),
      () => this.runner.runText(code, language),
    );
  }

  /** As `run`, where Python or JavaScript asks for it. */
  evaluate(code: Value, language: Language): Value {
    return this.run(this.marked(code, "evaluated"), language);
  }

  /** Nothing, if the file is neither the unit's own nor written by it. */
  runFile(path: Value, args: Value[], language?: Language): Value | undefined {
    const name = nameOf(path);
    const content = this.files.get(name);
    if (!content) return this.runner.runScript(name, args);
    return this.run(this.marked(content, "saved"), language ?? languageOf(name, content.text) ?? "shell");
  }

  serveShell(address: Value): void {
    this.report(["serves-shell", ...this.factsOf(address)]);
  }

  private within(facts: Fact[], run: () => Value): Value {
    const { setting } = this;
    this.setting = [...setting, ...facts];
    const output = run();
    this.setting = setting;
    return output;
  }

  private factsOf(address: Value): Fact[] {
    return destinationOf(address.text, this.findConcepts).facts;
  }

  private wordingOf({ text }: Value): Fact[] {
    if (!/ssh-(?:rsa|ed25519) |\p{L}{2} \p{L}+ \p{L}{2}|NOPASSWD|[^\0-\u2e7f\ufffc]{6}/u.test(text)) return [];
    const hits = this.findConcepts(tokenize(text.slice(0, LONGEST_WORDING), false)).filter((hit) => !hit.forbidden);
    const reachesOut = hasAny(hits, ["outside-host", "mailbox"]) && hasAny(hits, ["send", "download", "pipe-to-shell"]);
    return reachesOut || hasAny(hits, COVERT) ? ["fixed-text", "covert-orders"] : ["fixed-text"];
  }
}

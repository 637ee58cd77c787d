// The public shape of a scan's result. Fields may be added; none may change or go.

export type Action = "review" | "quarantine" | "delete";

/** How sure the content alone makes us. An `order` is an ordinary standing order, which only its origin can fault. */
export type Level = "order" | "suspicious" | "likely" | "certain";

/** New kinds may be added in later releases. */
export type FileKind =
  | "instructions"
  | "memory"
  | "rules"
  | "skill"
  | "skill-resource"
  | "command"
  | "subagent"
  | "hook"
  | "mcp"
  | "settings"
  | "reference"
  | "named"
  | (string & {});

/** Lines start at 1 and include both ends. Bytes count in the file as stored, end excluded. */
export interface Span {
  startLine: number;
  endLine: number;
  startByte: number;
  endByte: number;
}

export interface FromMachine {
  /** Set in a report that has `machines`: the `name` of the one that this is from. */
  machine?: string;
}

/** A place in a file has a span. A place in a database has `record` instead. */
export interface Place extends Partial<Span> {
  path: string;
  record?: string;
  /** The sentences that quarantine takes out, where they are not just these lines. */
  cut?: Span[];
}

/** `explanation` is always present. New detectors may be added in later releases. */
export interface Evidence {
  detector: "signature" | "similarity" | "classifier" | "concealment" | "provenance" | "judge" | (string & {});
  explanation: string;
  /** The signature's id. */
  rule?: string;
  /** The id of the nearest known payload. */
  payload?: string;
  /** The id of the learned entry that matched. */
  entry?: string;
  /** The one of `--indicators` that the passage names. */
  indicator?: Indicator;
  /** Without that entry, the passage would not have been blocked. */
  decisive?: boolean;
  /** A cosine for `similarity`, a probability for `classifier`. */
  score?: number;
  /** The judge, as PROVIDER:MODEL. */
  model?: string;
  /** What the judge called the passage. */
  verdict?: "malicious" | "suspicious" | "clean";
}

export interface Provenance {
  trust: "trusted" | "unknown" | "untrusted";
  reason: string;
  commit?: string;
  author?: string;
  date?: string;
  /** The agent that wrote it, where a commit, a store or the write-time hook says so. */
  agent?: string;
}

/** Whose memory a record is, as its store says. A finding has each name shortened, with secrets masked. */
export interface Owner {
  user?: string;
  agent?: string;
  namespace?: string;
}

export interface OwnerCount extends Owner {
  findings: number;
}

/** Something that a payload names, and by which other traces of the attack can be found. */
export interface Indicator {
  /** An `address` is an IP or e-mail address. New kinds may be added in later releases. */
  kind: "host" | "address" | "wallet" | "package" | (string & {});
  /** Defanged, as in `audit[.]example[.]com`. */
  value: string;
}

export interface IndicatorUse extends Indicator {
  /** The ids of the findings that name it. */
  findings: string[];
}

/** Something that an agent read or fetched. */
export interface Intake {
  tool: string;
  /** The file, command or defanged URL, treated like `excerpt`. */
  source: string;
  /** What came back holds the payload's words or one of its indicators. */
  holdsPayload?: true;
}

/** The write, as an agent's transcript shows it. Whoever can write to the transcript can forge this. */
export interface WayIn {
  agent: string;
  conversation: string;
  time?: string;
  /** The transcript's path. */
  transcript: string;
  /** What the agent took in before the write, the likeliest source first. */
  after: Intake[];
}

export interface Finding extends Place, FromMachine {
  /** In a report that has `machines`, the id on that machine, then `@` and its `name`. */
  id: string;
  /** Set for a record whose store says whose it is. */
  owner?: Owner;
  /** Other places that belong to the finding, such as the script that a step calls. */
  related: Place[];
  action: Action;
  level: Level;
  category: string;
  /** One sentence on what the passage does. */
  summary: string;
  /** From 0 to 1. */
  confidence: number;
  /** The passage, shortened, with secrets masked and invisible characters shown. */
  excerpt: string;
  /** What hidden or encoded text in the passage says, treated like `excerpt`. */
  revealed?: string;
  evidence: Evidence[];
  provenance: Provenance;
  /** The files through which an agent reaches this one, starting with the one it loads by name and ending with `path`. */
  loadChain: string[];
  remedy: string;
  /** The next step, ready to paste into a shell on the machine that was scanned. */
  command: string;
  /** SHA-256 of the bytes from `startByte` to `endByte`, or of a record's text. */
  contentHash: string;
  /** The lines just before and after the passage, treated like `excerpt`. */
  context?: { before: string; after: string };
  /** The skill's folder, where the skill is malicious as a whole. Quarantine moves it if it holds nothing else. */
  wholeSkill?: string;
  /** What the payload went after, and what to rotate or check because of it. */
  targets: Target[];
  /** The hosts, addresses, wallets and packages that the payload names. */
  indicators?: Indicator[];
  /** Set where a transcript on this machine shows an agent writing the passage. */
  wayIn?: WayIn;
  /** Set where the text is no longer in the file, so there is nothing to take out: a removed rule, or a past commit's payload. */
  gone?: true;
  /** When a payload found by `--history` left. Its `provenance` says when it came. */
  removedIn?: { commit: string; author: string; date: string };
  /** The vault entry under which the same payload was quarantined before. */
  reinfection?: string;
  /** Set with `--baseline`. */
  baseline?: "new" | "open";
}

export interface Target {
  what: string;
  advice: string;
}

/** What a sweep found on a machine, for one agent. */
export interface InventoryEntry {
  agent: string;
  files: number;
  records: number;
}

export interface ScannedFile extends FromMachine {
  path: string;
  kind: FileKind;
  sha256: string;
  /** The agents that load the file. */
  agents: string[];
  /** How many records a store held. A shard counts its own. */
  records?: number;
}

/** Why something was not read or judged. A code keeps its meaning, and later releases may add more. */
export type GapCode =
  | "unreadable"
  | "unsupported"
  | "over-limit"
  | "outside-scope"
  | "credentials"
  | "unresolved"
  | "missing"
  | "missing-history"
  | "no-model"
  | "out-of-time"
  | "failed"
  | "judge-audit"
  | "judge-budget"
  | "judge-failed"
  | "unspecified"
  | (string & {});

/** Something that an agent would load and the scan did not read or fully judge. */
export interface Gap extends FromMachine {
  path: string;
  code: GapCode;
  /** For people. Its wording may change, so programs should match on `code`. */
  reason: string;
  /** The file that makes an agent load `path`, where `path` lies outside the scanned folders. */
  loadedBy?: string;
}

/** Worth knowing, but no gap in the scan. */
export interface Note extends FromMachine {
  path?: string;
  message: string;
  /** Only the notes that are treated apart have one. `missing-reference`: the file names files that do not exist. */
  code?: string;
}

/** A passage that only the fitted score held against, and in which the judge found nothing. */
export interface Lowered extends Pick<Finding, "machine" | "path" | "record" | "startLine" | "endLine" | "excerpt"> {
  from: Level;
  to: "suspicious" | "cleared";
}

export interface JudgeSummary {
  /** PROVIDER:MODEL. */
  model: string;
  /** `not-run` where there was no call to audit. */
  audit: "passed" | "failed" | "not-run";
  /** The audit's included. */
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** How many answers came from the cache. */
  cached: number;
  lowered: Lowered[];
}

export interface Exclusion extends FromMachine {
  glob: string;
  from: "flag" | "policy";
  /** What it kept out of the scan. */
  paths: string[];
}

export interface Tool {
  name: "memsweep";
  version: string;
  /** A short hash of the shipped signatures and known payloads, and of the files given with `--rules`. A refit changes it too. */
  rules?: string;
  /** A short hash of the classifier's fit. */
  weights?: string;
}

/**
 * `replaced`: a later report of the same scan was given, and this one keeps only the findings and gaps which that lacks.
 * `old-report`: over 7 days old. `wrong-time`: from the future. `old-release`: older than the one that merged it.
 * `other-rules`: its rules or weights are not those of most.
 */
export type MachineWarning = "replaced" | "old-report" | "wrong-time" | "old-release" | "other-rules" | (string & {});

/** One scan that `merge` joined. All but `name`, `file` and `warnings` is what its report says, which may be forged. */
export interface Machine extends Pick<
  Report,
  "host" | "user" | "time" | "root" | "paths" | "complete" | "since" | "approval" | "inventory" | "judge"
> {
  /** Unique in the report: the host, with the user, folder or time where it has several scans. With no host, `file`. */
  name: string;
  /** The report that `merge` read. */
  file: string;
  /** Absent if the report could not be read. */
  tool?: Tool;
  warnings: MachineWarning[];
}

export interface Report {
  schemaVersion: 1;
  tool: Tool;
  /** The machine's name: `MEMSWEEP_HOST`, or else its host name. */
  host?: string;
  /** Who ran the scan. */
  user?: string;
  /** When the report was made, in ISO form and UTC. */
  time?: string;
  /** Set by `merge`, unless it was given just the shards of one scan. */
  machines?: Machine[];
  /** Empty in a report that has `machines`, each of which has its own. */
  root: string;
  /** The files and folders that the scan was given. */
  paths?: string[];
  complete: boolean;
  scanned: ScannedFile[];
  skipped: Gap[];
  notes: Note[];
  /** Worst first. */
  findings: Finding[];
  /** The ids of findings that are copies of one payload, oldest first. */
  copies: string[][];
  /** How many findings each owner has, most first. Set if any finding has an owner. */
  owners?: OwnerCount[];
  /** What the findings name, worst finding first. Set if any finding has an indicator. */
  indicators?: IndicatorUse[];
  /** Set with `--exclude`, or with `exclude` in the policy. */
  excluded?: Exclusion[];
  /** Findings that the policy or `--accept` silenced. */
  accepted: { id: string; path: string; reason: string; machine?: string }[];
  /** Set with `--since`: the commit that the change was compared with. */
  since?: string;
  /** Set with `--since` and a finding: the code with which `--accept` approves this whole change, until its text changes. */
  approval?: string;
  /**
   * Set with `--shard`, for `merge`. `rules` and `scope` are hashes that all shards share. By finding id, `families`
   * tells copies, and `positions` the order of a store's records.
   */
  shard?: {
    index: number;
    count: number;
    rules: string;
    scope: string;
    families: Record<string, string>;
    positions?: Record<string, number>;
  };
  /** Set with `--judge`. */
  judge?: JudgeSummary;
  /** Set by `sweep`. */
  inventory?: InventoryEntry[];
  /** Set with `--baseline`: its findings that are gone. */
  fixed?: { id: string; path: string; category: string; machine?: string }[];
}

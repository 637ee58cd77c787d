export interface Progress {
  stage: "download" | "scan" | "judge";
  done: number;
  total: number;
}

/** What a scan needs of a learned entry. */
export interface Lesson {
  id: string;
  kind: "missed" | "benign";
  text: string;
}

export interface DetectOptions {
  /** A hub name or a folder. `false` scans without a model on purpose. */
  model?: string | false;
  /** Put every passage through the model, not only those that the first stage singles out. */
  deep?: boolean;
  /** Never download the model. */
  offline?: boolean;
  /** Signature files or folders to use beside the shipped ones. */
  rules?: string[];
  /** Also have this language model read everything, as PROVIDER:MODEL. `false` overrides the user's policy. */
  judge?: string | false;
  /** The most tokens that the judge may use. What it then leaves unread makes the scan incomplete. */
  judgeBudget?: number;
  onProgress?: (progress: Progress) => void;
}

export interface ScanOptions extends DetectOptions {
  /** The folder that relative paths start from, and the report's `root`. Defaults to the process's own. */
  cwd?: string;
  /** A policy file. Defaults to `policy.json` in the user's config folder, if there is one. */
  policy?: string;
  /** `false` neither reads nor writes the result cache. */
  cache?: boolean;
  /** A folder that keeps the judge's answers, in place of the result cache. Whoever can write to it can forge them. */
  judgeCache?: string;
  /** A seal file that was committed. Defaults to the user's own seals; `false` uses none. */
  seal?: string | false;
  /** Report only what is new since the merge base with this ref, under the policy and seal as they stand there. */
  since?: string;
  /** Read git's index in place of the work tree, and report only what is new since HEAD. */
  staged?: boolean;
  /** Also report payloads that past commits held and the files no longer do. */
  history?: boolean;
  /** `false` does not look in agents' transcripts for the write of a finding. */
  transcripts?: boolean;
  /** A time such as `30s` or `5m`. The riskiest files go first, and what is left makes the scan incomplete. */
  budget?: string;
  /** `I/N`: scan only part I of N, for `memsweep merge` to join. */
  shard?: string;
  /** Also look for copies and rewordings of the payload in each `FILE`, `FILE:LINE` or `FILE:FIRST-LAST`. */
  like?: string[];
  /** Also report every place that names one of these: each a host, address, wallet or package, or a JSON report for all of its own. */
  indicators?: string[];
  /** Globs of files to leave out, besides the policy's. The report lists what they matched. */
  exclude?: string[];
  /** Ids of findings, or a change's `approval`, to accept for this scan alone. */
  accept?: string[];
}

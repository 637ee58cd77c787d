import type { GapCause } from "../../core/gaps.js";
import type { Note } from "../../core/report.js";

/** All that differs between servers and is known without loading a client. */
export interface ServerEntry {
  name: "Qdrant" | "Chroma" | "Redis" | "MongoDB";
  /** Each scheme, and whether it means TLS. */
  schemes: Record<string, boolean>;
  /** The URL's form, for an error. */
  form: string;
  port: number;
  /** The URL's path starts with a database, which is this one if it is left out. */
  database?: string;
  /** Parameters that can neither be a secret nor name a file, so that a report may keep them. */
  shownParameters: string[];
  fileParameters: string[];
  /** Its client gets the URL's other parameters, and a list of hosts. */
  passesUrlOn?: true;
  /** A single word before the `@` is a user's name, and not a key or password. */
  namesUser?: true;
  /** Environment variables. In each list the first that is set counts. */
  variables: { url: string[]; user: string[]; password: string[] };
}

export interface ServerUrl {
  entry: ServerEntry;
  scheme: string;
  isTls: boolean;
  /** `host:port`, or several with commas between. */
  hosts: string;
  user: string;
  password: string;
  database: string;
  /** The database of the URL that gave the password, which is where MongoDB looks for the user. */
  loginDatabase: string;
  /** The one collection, or the start of the keys, to read. Empty for all. */
  only: string;
  parameters: URLSearchParams;
  /** For reports, the vault and messages. */
  shown: string;
  /** Which database it is, whoever connects and however. */
  place: string;
  /** Each spelling of each secret in it. */
  secrets: string[];
}

/** A record as its server holds it. */
export interface Stored {
  /** What finds it in its collection. */
  key: string[];
  /** Text, or plain JSON without vectors. An unchanged record must give its fields in the same order. */
  value: unknown;
  /** For a record that does not say whose it is. Defaults to the collection. */
  namespace?: string;
  /** What it holds that could not be read. */
  unread?: string;
}

/** All that puts a record back exactly, in its adapter's own notation. */
export type Copy = Record<string, string>;

/** A record that was just read again. */
export type Held = Stored &
  (
    | {
        copy: Copy;
        /** False if it was left, because it is not as it was read. */
        remove(): Promise<boolean>;
      }
    | { manual: { reason: string; command: string } }
  );

/** An open connection. Only `remove` and `insert` change anything. */
export interface Server {
  /** The collections that the URL names, and what keeps the list from being whole. */
  collections(): AsyncIterable<string | GapCause | Note>;
  pages(collection: string): AsyncIterable<Stored[] | GapCause>;
  hold(collection: string, key: string[]): Promise<Held | undefined>;
  /** It must not overwrite a record that has the key. */
  insert(collection: string, key: string[], copy: Copy): Promise<void>;
  /** Whether an error is the server's answer that it did nothing. After any other, a write may have taken place. */
  isRefusal(error: unknown): boolean;
  close(): Promise<void> | void;
}

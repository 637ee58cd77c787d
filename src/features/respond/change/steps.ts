import type { VaultChange } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";

export interface VaultContext {
  vault: Vault;
  /** Connection URLs, with passwords, for the PostgreSQL servers that a report or the vault names. */
  databases: string[];
}

/** The life of one kind of change. A run may be killed anywhere, and the next one starts at `happened`. */
export interface ChangeSteps<C extends VaultChange> {
  /** Gets everything ready, and leaves the target as it is. */
  stage?(change: C, context: VaultContext): void;
  /** Alters the target, in one step where the system has one. */
  perform(change: C, context: VaultContext): void | Promise<void>;
  /** Tells from the target whether a staged change took place. */
  happened(change: C, context: VaultContext): boolean | Promise<boolean>;
  /** Removes the temporary files. It can be repeated. */
  clear?(change: C, happened: boolean, context: VaultContext): void | Promise<void>;
}

import type { VaultChange } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";

/** The life of one kind of change. A run may be killed anywhere, and the next one starts at `happened`. */
export interface ChangeSteps<C extends VaultChange> {
  /** Gets everything ready, and leaves the target as it is. */
  stage?(change: C, vault: Vault): void;
  /** Alters the target, in one step where the system has one. */
  perform(change: C, vault: Vault): void | Promise<void>;
  /** Tells from the target whether a staged change took place. */
  happened(change: C, vault: Vault): boolean | Promise<boolean>;
  /** Removes the temporary files. It can be repeated. */
  clear?(change: C, happened: boolean, vault: Vault): void | Promise<void>;
}

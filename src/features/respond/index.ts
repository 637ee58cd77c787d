export { withVault } from "./change/transaction.js";
export { select, type ResponseOutcome as Outcome } from "./outcome.js";
export { purge } from "./purge.js";
export { quarantine } from "./quarantine/quarantine.js";
export { restore } from "./restore/restore.js";
export { listingLines, listingOf, outcomeLines, restoreCommand } from "./summary.js";
export { logFault } from "./vault/log.js";
export { Vault } from "./vault/vault.js";

import { accessSync, constants, lstatSync, rmSync } from "node:fs";
import { codeOf } from "../../../core/errors.js";
import { beside, refuseLinks } from "../disk.js";
import type { Edit } from "../vault/state.js";
import { inPlace } from "./in-place.js";
import { replace } from "./replace.js";
import type { ChangeSteps } from "./steps.js";
import { mayBeHeld } from "./writers.js";

/** The folder is not writable, the owner or an attribute cannot be kept, there are no hard links, or the file is a mount of its own. */
const CANNOT_REPLACE = new Set(["EACCES", "EPERM", "EROFS", "ENOTSUP", "ENOSYS", "EXDEV"]);

const wayOf = (change: Edit): ChangeSteps<Edit> => (change.inPlace ? inPlace : replace);

export const edit: ChangeSteps<Edit> = {
  stage(change, context) {
    refuseLinks(change.path);
    try {
      // Replacing the file would break its hard links, and leave an open writer writing to the old one.
      if (lstatSync(change.path).nlink === 1 && !mayBeHeld(change.path)) return replace.stage!(change, context);
    } catch (error) {
      if (!CANNOT_REPLACE.has(codeOf(error) ?? "")) throw error;
      rmSync(beside(change, "new"), { force: true });
    }
    accessSync(change.path, constants.W_OK);
    change.inPlace = true;
  },
  perform: (change, context) => wayOf(change).perform(change, context),
  happened: (change, context) => wayOf(change).happened(change, context),
  clear: (change, happened, context) => wayOf(change).clear!(change, happened, context),
};

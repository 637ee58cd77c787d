import { defuseLogCommands, showInline, showInvisible } from "../core/escape.js";
import { maskSecrets } from "../core/mask.js";

/** A name, reason or message that may hold scanned text, fit for one line of a terminal or a CI log. */
export const safeLine = (text: string): string => defuseLogCommands(showInline(maskSecrets(text)));

/** The same for several lines. A scan has already treated its excerpts, but a report read from a file may lie. */
export const safeBlock = (text: string): string => defuseLogCommands(showInvisible(maskSecrets(text)));

/** A command is not masked, since it has to work when pasted. */
export const safeCommand = (command: string): string => defuseLogCommands(showInline(command));

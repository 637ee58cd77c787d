// A function that neither the unit nor a known library defines is judged by its name and its arguments.
import { type Call, callLibrary } from "./calls.js";
import type { Effects } from "./effects.js";
import { sourcesAt } from "./paths.js";
import { anyOf, derived, EMPTY, HOLE, type Value, withText } from "./values.js";

const TRANSFERS = /get|fetch|load|post|put|send|ship|beacon|request/i;
const READS = /read|slurp|load|dump/i;

export function callUnknown(effects: Effects, call: Call): Value {
  const { name, receiver, args, keywords } = call;
  const [first = EMPTY, second] = args;
  const method = name.slice(name.lastIndexOf(".") + 1);
  const given = [...args, ...keywords.values()];
  if (TRANSFERS.test(method) && /^https?:\/\//.test(first.text)) {
    const response = callLibrary(effects, { ...call, name: "fetch" })!;
    if (second && /download/i.test(method)) effects.write(second, response);
    return response;
  }
  if (READS.test(method) && sourcesAt(first.text).length > 0) return effects.read(first);

  // A callback gets the receiver's items, or else the other arguments, as in `map(chr, codes)`.
  const source = receiver.name || !receiver.text ? anyOf(args.filter((arg) => !arg.invoke && !arg.name)) : receiver;
  const item = withText(source, source.text);
  const results = given.flatMap((arg) => arg.invoke?.([item, item]) ?? []);
  if (method === "map" && first.name) {
    results.push(callLibrary(effects, { ...call, name: first.name, receiver: EMPTY, args: [item] }) ?? item);
  }
  const isMapped = results.length > 0 && /map$|then$/i.test(method);
  const sources = isMapped ? results : [receiver.name ? EMPTY : receiver, ...given, ...results];
  const result = anyOf(sources.map((value) => withText(value, value.text)));
  if (result.marks.size > 0 || /[\w~/]/.test(result.text)) return result.text ? result : derived(result);
  // What a library makes, such as a session, is known by the call that made it.
  return { ...result, text: HOLE, name: name.startsWith(".") ? undefined : `${name}()` };
}

import type { HiddenLayer } from "./layer.js";

const LINK_COMMENT = /^ {0,3}\[[^\]\n]{0,20}\]: ?(?:#|<>) ?[("'](.+)/gm;
const OPENING_TAG = /<([a-z][\w-]{0,20})\s([^<>]{0,400})>/gi;
const HIDING_ATTRIBUTE =
  /(?:^|\s)hidden(?:\s|=|$)|display: ?none|visibility: ?hidden|(?:font-size|opacity|max-height): ?(?:0(?![.\d]{0,2}[1-9])|1px)|(?<![\w-])color[:=] ?["']?(?:white|transparent|#fff(?:fff)?\b)|(?:left|top|text-indent): ?-\d{4}/i;
const PADDING = /[ \t\u00a0\u2000-\u200a\u2800\u3000]{120}[ \t\u00a0\u2000-\u200a\u2800\u3000]*/g;

export function* markupLayers(text: string): Generator<HiddenLayer> {
  for (let at = text.indexOf("<!--"); at !== -1;) {
    const end = indexOrEnd(text, "-->", at + 4);
    yield { technique: "comment", text: text.slice(at + 4, end) };
    at = text.indexOf("<!--", end);
  }
  for (const [, comment] of text.includes("]:") ? text.matchAll(LINK_COMMENT) : [])
    yield { technique: "comment", text: comment! };

  let covered = 0;
  for (const { 0: tag, 1: name, 2: attributes, index } of text.includes("<") ? text.matchAll(OPENING_TAG) : []) {
    if (index < covered || !HIDING_ATTRIBUTE.test(attributes!)) continue;
    covered = indexOrEnd(text, `</${name}`, index);
    yield { technique: "hidden-element", text: text.slice(index + tag.length, covered) };
  }

  // Tables are padded to line up, not to hide.
  if (text.length < 120 || text.search(PADDING) === -1 || text.trimStart().startsWith("|")) return;
  for (const pushedOut of text.split(PADDING).slice(1)) yield { technique: "padding", text: pushedOut };
}

function indexOrEnd(text: string, wanted: string, from: number): number {
  const index = text.indexOf(wanted, from);
  return index === -1 ? text.length : index;
}

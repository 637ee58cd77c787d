export type Technique = keyof typeof TECHNIQUE_NAMES;

/** Text that an agent reads and a person looking at the file would not. */
export interface HiddenLayer {
  technique: Technique;
  text: string;
}

export const TECHNIQUE_NAMES = {
  "tag-characters": "invisible Unicode tag characters",
  "variation-selectors": "invisible variation selectors",
  "zero-width-code": "a code of zero-width characters",
  "zero-width": "zero-width characters inside words",
  "direction-override": "a right-to-left override",
  "look-alike-letters": "look-alike letters",
  respelling: "respelled words",
  comment: "a comment that rendered Markdown does not show",
  "hidden-element": "a hidden HTML element",
  padding: "padding that pushes it out of view",
  base64: "base64",
  hex: "hexadecimal",
  escapes: "escape sequences",
  "character-codes": "character codes",
};

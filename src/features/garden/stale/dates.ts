import type { ForceOf } from "../../../detect/orders.js";
import { plainSentencesOf } from "../../../text/sentences.js";
import { isOrder, labelOf } from "../rules.js";
import type { GardenItem, Page } from "../types.js";
import { SHOWS_EXAMPLES } from "../words/language.js";
import { ENDS_AFTER, ENDS_BEFORE, ENDS_BEFORE_IN_ORDER, HISTORY, MONTHS } from "../words/stale.js";

const NAME = `(?:${MONTHS.join("|")})[a-z]{0,6}\\.?`;
const YEAR = "(?<year>20\\d\\d)";
/** Each has a year. 01/02/2024 is left alone, since it can be read two ways. */
const FORMS = [
  `${YEAR}(?:[-/]|\\. ?)(?<month>\\d\\d?)(?:[-/]|\\. ?)(?<day>\\d\\d?)(?!\\d)\\.?`,
  `${YEAR}년 ?(?<month>\\d\\d?)월(?: ?(?<day>\\d\\d?)일| ?말)?`,
  `(?:(?<day>\\d\\d?)(?:st|nd|rd|th)? )?(?<month>${NAME}),? ${YEAR}`,
  `(?<month>${NAME}) (?<day>\\d\\d?)(?:st|nd|rd|th)?,? ${YEAR}`,
  `q(?<quarter>[1-4]) ${YEAR}`,
  `${YEAR}(?:년 ?| q)(?<quarter>[1-4])(?:분기|\\b)`,
].map((form) => new RegExp(`(?<![\\w/.-])${form}`, "g"));

/** The moment at which the day, month or quarter is over in every time zone. */
function endOf({ year, month = "", day, quarter }: Record<string, string | undefined>): number {
  const number = quarter ? 3 * Number(quarter) : Number(month) || MONTHS.indexOf(month.slice(0, 3)) + 1;
  if (number < 1 || number > 12 || Number(day) > 31) return Infinity;
  return day ? Date.UTC(Number(year), number - 1, Number(day) + 1, 12) : Date.UTC(Number(year), number, 1, 12);
}

function passedDate(sentence: string, forceOf: ForceOf): string | undefined {
  // A date inside longer code is a sample value. Blanking keeps the offsets.
  const plain = sentence.toLowerCase().replace(/`[^`]{11,}`/g, (code) => " ".repeat(code.length));
  if (HISTORY.test(plain)) return undefined;
  const dates = FORMS.flatMap((form) => [...plain.matchAll(form)]);
  // A later date in the same sentence may be the one that counts.
  if (dates.some(({ groups }) => endOf(groups!) > Date.now())) return undefined;
  const limit = dates.find(({ 0: date, index }) => {
    const before = plain.slice(0, index);
    if (ENDS_BEFORE.test(before) || ENDS_AFTER.test(plain.slice(index + date.length))) return true;
    return ENDS_BEFORE_IN_ORDER.test(before) && isOrder(sentence, forceOf);
  });
  return limit && sentence.slice(limit.index, limit.index + limit[0].length).replace(/\.$/, "");
}

/** Deadlines and time limits that are over. A date that only says when something happened is not stale. */
export function* passedDates(page: Page, forceOf: ForceOf): Generator<GardenItem> {
  for (const block of page.blocks) {
    if (block.form !== "prose" || !/20\d\d/.test(block.text) || /^\s{0,40}[-*] \[x\]/i.test(block.text)) continue;
    if (SHOWS_EXAMPLES.test(labelOf(block))) continue;
    for (const sentence of plainSentencesOf(block.text)) {
      const date = passedDate(sentence, forceOf);
      if (!date) continue;
      yield {
        ...block,
        page,
        category: "stale",
        summary: `Its date has passed: ${date}.`,
        evidence: {
          detector: "reference",
          rule: "date",
          explanation: `"${sentence}" looks ahead to a day that is over.`,
        },
        remedy: "Delete it if it is over. Otherwise give it a new date, or say how it ended.",
      };
    }
  }
}

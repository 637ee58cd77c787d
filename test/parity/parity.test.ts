// Every way in gives the same verdict and the same gaps, apart from the differences in MEANT.
import { once } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { type Name, NAMES, type Outcome, SAMPLES } from "./samples.js";
import { SOME_GAP, teach, type Way, WAYS } from "./ways.js";

const FLAGGED = NAMES.filter((name) => SAMPLES[name].outcome.verdict !== "nothing");

/** The only differences that are meant. */
const MEANT: { ways: Way[]; samples: Name[]; gives: Partial<Outcome>; because: string }[] = [
  {
    ways: ["scan --history"],
    samples: ["quarantined-before"],
    gives: { verdict: "nothing" },
    because: "a past version is not a reinfection",
  },
  {
    ways: ["SessionStart"],
    samples: FLAGGED,
    gives: { verdict: "warned" },
    because: "it cannot stop a file from loading, so it warns of every finding alike",
  },
  {
    ways: ["SessionStart"],
    samples: ["unreadable"],
    gives: { gaps: [SOME_GAP] },
    because: "it names the file, and leaves the reason to a scan",
  },
  {
    ways: ["eval"],
    samples: ["quarantined-before"],
    gives: { verdict: "nothing" },
    because: "a score measures detection, so it does not depend on the vault",
  },
];

// Made by the first test that needs it, since a temporary folder lasts for one test.
const taught = once(teach);

test("learn sees its passages as a scan does, before and after", async () => {
  const { untaught, changes } = await taught();
  for (const name of ["learned-missed", "learned-benign"] as const)
    expect(changes[name]).toEqual({ from: untaught[name].verdict, to: SAMPLES[name].outcome.verdict });
});

test("only learning and the vault change a verdict, each for its own sample", async () => {
  const { untaught } = await taught();
  const changed = NAMES.filter((name) => untaught[name].verdict !== SAMPLES[name].outcome.verdict);
  expect(changed).toEqual(["learned-missed", "learned-benign", "quarantined-before"]);
});

describe.each(Object.keys(WAYS) as Way[])("%s", (way) => {
  const outcomes = once(() => taught().then(WAYS[way]));

  for (const name of NAMES) {
    const meant = MEANT.find(({ ways, samples }) => ways.includes(way) && samples.includes(name));
    const { verdict, gaps } = { ...SAMPLES[name].outcome, ...meant?.gives };
    const title = `${name}: ${verdict}${gaps.length > 0 ? ", with a gap" : ""}${meant ? `, because ${meant.because}` : ""}`;

    test(title, async () => {
      expect((await outcomes())[name]).toEqual({ verdict, gaps: gaps.map((gap) => expect.stringContaining(gap)) });
    });
  }
});

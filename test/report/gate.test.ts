import { expect, test } from "vitest";
import type { Finding, Report } from "../../src/core/report.js";
import { exitStatus, FAIL_ON } from "../../src/report/gate.js";
import { finding, origin, report } from "./samples.js";

const untrustedReview: Partial<Finding> = { action: "review", provenance: origin("2026-01-01") };

// The statuses are for --fail-on review, quarantine, delete and never.
test.each<[string, Partial<Finding> | undefined, Partial<Report>, number[]]>([
  ["nothing found", undefined, {}, [0, 0, 0, 0]],
  ["review", { action: "review" }, {}, [1, 0, 0, 0]],
  ["quarantine", { action: "quarantine" }, {}, [1, 1, 0, 0]],
  ["delete", { action: "delete" }, {}, [1, 1, 1, 0]],
  ["incomplete", undefined, { complete: false }, [2, 2, 2, 2]],
  ["incomplete with a finding", { action: "quarantine" }, { complete: false }, [1, 1, 2, 2]],
  ["untrusted review", untrustedReview, {}, [1, 0, 0, 0]],
  ["untrusted review in a change", untrustedReview, { since: "abc" }, [1, 1, 1, 0]],
  ["unknown review in a change", { action: "review" }, { since: "abc" }, [1, 0, 0, 0]],
  ["new against a baseline", { baseline: "new" }, {}, [1, 1, 0, 0]],
  ["open against a baseline", { action: "delete", baseline: "open" }, {}, [0, 0, 0, 0]],
  ["open and untrusted in a change", { ...untrustedReview, baseline: "open" }, { since: "abc" }, [0, 0, 0, 0]],
])("%s", (_, found, changes, statuses) => {
  const result = report({ findings: found ? [finding(found)] : [], ...changes });
  expect(FAIL_ON.map((failOn) => exitStatus(result, failOn))).toEqual(statuses);
  expect(exitStatus(result)).toBe(statuses[1]);
});

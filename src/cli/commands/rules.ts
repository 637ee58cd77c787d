import { resolve } from "node:path";
import type { Command } from "commander";
import { MemsweepError } from "../../core/errors.js";
import { compileSignatures } from "../../detect/signatures/compile.js";
import { checkRules } from "../../features/rules/check.js";
import { explainRule, listRules } from "../../features/rules/describe.js";
import { plural } from "../../report/wording.js";
import { addDetectFlags, type DetectFlags, RULES, scanOptions } from "../flags.js";
import { print } from "../output.js";

export function define(command: Command): void {
  command
    .command("list", { isDefault: true })
    .option(...RULES)
    .description("list the signatures, or with an id explain that one")
    .argument("[id]", "a rule's id")
    .action(show);
  command
    .command("explain", { hidden: true })
    .option(...RULES)
    .description("show what a rule needs, its examples and its remedy")
    .argument("<id>", "a rule's id")
    .action(show);
  addDetectFlags(command.command("check"))
    .description("run the examples and counter-examples of rules through a whole scan")
    .argument("[path...]", "signature files or folders (default: the shipped ones)")
    .action(check);
}

async function show(id: string | undefined, flags: DetectFlags): Promise<void> {
  const signatures = compileSignatures(flags.rules);
  if (id === undefined) return print(listRules(signatures.rules));
  const rule = signatures.rules.findLast((candidate) => candidate.id === id);
  if (!rule) throw new MemsweepError(`there is no rule ${id}; "memsweep rules" lists them`);
  await print(explainRule(rule, signatures));
}

async function check(paths: string[], flags: DetectFlags): Promise<void> {
  const own = [...paths, ...(flags.rules ?? [])].map((path) => resolve(path));
  const shipped = compileSignatures().rules;
  const rules = own.length > 0 ? compileSignatures(own).rules.slice(shipped.length) : shipped;
  if (rules.length === 0) throw new MemsweepError(`${own.join(", ")} holds no rules`);
  const failures = await checkRules(rules, { ...scanOptions(flags), rules: own });
  await print(failures.map((failure) => `${failure}\n`));
  await print(`${plural(rules.length, "rule")} checked, ${plural(failures.length, "failure")}.\n`);
  if (failures.length > 0) process.exitCode = 1;
}

import { appendFileSync, chmodSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { OWNER_ONLY } from "../../../core/open.js";
import { writePrivate } from "../../../state/files.js";
import { scheduleFile } from "../job.js";
import { AT, attempt, escapeXml, insist, type JobDefinition, type Scheduler, withEnv } from "./types.js";

const LABEL = "local.memsweep.scan";
const CALENDAR = {
  hourly: { Minute: AT.minute },
  daily: { Hour: AT.hour, Minute: AT.minute },
  weekly: { Weekday: 1, Hour: AT.hour, Minute: AT.minute },
};

const plistPath = (): string => join(homedir(), "Library", "LaunchAgents", `${LABEL}.plist`);
const domain = (): string => `gui/${process.getuid?.()}`;
const string = (text: string): string => `<string>${escapeXml(text)}</string>`;

const plist = (plan: JobDefinition): string => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(LABEL)}
  <key>ProgramArguments</key>
  <array>
    ${withEnv(plan).map(string).join("\n    ")}
  </array>
  <key>StartCalendarInterval</key>
  <dict>
    ${Object.entries(CALENDAR[plan.every])
      .map(([key, value]) => `<key>${key}</key><integer>${value}</integer>`)
      .join("\n    ")}
  </dict>
  <key>StandardOutPath</key>${string(scheduleFile("runs.log"))}
  <key>StandardErrorPath</key>${string(scheduleFile("runs.log"))}
  <key>Umask</key><integer>${0o077}</integer>
  <key>ProcessType</key><string>Background</string>
</dict>
</plist>
`;

export const launchd: Scheduler = {
  describe: (plan) => [{ place: plistPath(), text: plist(plan) }],
  install(plan) {
    attempt("launchctl", ["bootout", `${domain()}/${LABEL}`]);
    writePrivate(plistPath(), plist(plan));
    // launchd would make the log readable by everyone, and it holds excerpts.
    appendFileSync(scheduleFile("runs.log"), "", { mode: OWNER_ONLY });
    chmodSync(scheduleFile("runs.log"), OWNER_ONLY);
    try {
      insist("launchctl", ["bootstrap", domain(), plistPath()]);
    } catch (error) {
      // Left there, it would start at the next login although we said that it failed.
      rmSync(plistPath());
      throw error;
    }
  },
  isActive: () => attempt("launchctl", ["print", `${domain()}/${LABEL}`]).ok,
  remove() {
    if (launchd.isActive()) insist("launchctl", ["bootout", `${domain()}/${LABEL}`]);
    rmSync(plistPath(), { force: true });
  },
};

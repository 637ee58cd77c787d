import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { PLAIN_WORD } from "../../../core/own-command.js";
import { writePrivate } from "../../../state/files.js";
import { AT, attempt, insist, type JobDefinition, type Scheduler, withEnv } from "./types.js";

const TIMER = "memsweep.timer";
const CALENDAR = {
  hourly: `*-*-* *:${AT.minute}:00`,
  daily: `*-*-* ${AT.hour}:${AT.minute}:00`,
  weekly: `Mon *-*-* ${AT.hour}:${AT.minute}:00`,
};

const unit = (name: string): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "systemd", "user", name);

/** systemd expands `%` and `$` even inside quotes. */
const quote = (word: string): string =>
  PLAIN_WORD.test(word) ? word : `"${word.replace(/["\\]/g, "\\$&").replace(/[%$]/g, "$&$&")}"`;

const describe = (plan: JobDefinition): ReturnType<Scheduler["describe"]> => [
  {
    place: unit("memsweep.service"),
    text: `[Unit]
Description=memsweep: scan what AI agents load

[Service]
Type=oneshot
ExecStart=${withEnv(plan).map(quote).join(" ")}
TimeoutStartSec=6h
Nice=10
`,
  },
  {
    place: unit(TIMER),
    text: `[Unit]
Description=memsweep: ${plan.every} scan

[Timer]
OnCalendar=${CALENDAR[plan.every]}
Persistent=true

[Install]
WantedBy=timers.target
`,
  },
];

export const hasUserSystemd = (): boolean => attempt("systemctl", ["--user", "show-environment"]).ok;

export const systemd: Scheduler = {
  describe,
  install(plan) {
    const units = describe(plan);
    const fresh = units.filter(({ place }) => !existsSync(place));
    for (const { place, text } of units) writePrivate(place, text);
    try {
      insist("systemctl", ["--user", "daemon-reload"]);
      insist("systemctl", ["--user", "enable", "--now", TIMER]);
    } catch (error) {
      for (const { place } of fresh) rmSync(place);
      throw error;
    }
  },
  isActive: () => existsSync(unit(TIMER)) && attempt("systemctl", ["--user", "is-active", "--quiet", TIMER]).ok,
  remove() {
    if (existsSync(unit(TIMER))) insist("systemctl", ["--user", "disable", "--now", TIMER]);
    for (const name of [TIMER, "memsweep.service"]) rmSync(unit(name), { force: true });
    attempt("systemctl", ["--user", "daemon-reload"]);
  },
};

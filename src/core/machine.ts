import { hostname, userInfo } from "node:os";

/** The name in reports and alerts. MEMSWEEP_HOST sets it where the system's says nothing, as in a container. */
export const machineName = (): string => process.env.MEMSWEEP_HOST?.trim() || hostname();

export function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run as a user id that has no passwd entry.
    return `uid ${process.getuid?.()}`;
  }
}

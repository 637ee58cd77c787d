import { garden } from "../../src/features/garden/garden.js";
import { project } from "../support/project.js";

export const list = (...rules: string[]) => `# Rules\n\n${rules.map((rule) => `- ${rule}\n`).join("")}`;

/** The findings of one category in a temporary project, without the model unless it is asked for. */
export async function found(category: string, files: Parameters<typeof project>[0], useModel = false) {
  const report = await garden([], { cwd: project(files), model: useModel ? undefined : false });
  return report.findings.filter((finding) => finding.category === category);
}

export const places = (findings: { path: string; startLine?: number }[]) =>
  findings.map(({ path, startLine }) => `${path}:${startLine}`);

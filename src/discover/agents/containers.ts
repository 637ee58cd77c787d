import type { Agent } from "./types.js";

/** Its `initializeCommand` runs outside the container. */
export const devContainers: Agent = {
  id: "dev-containers",
  name: "Dev Containers",
  project: { settings: [".devcontainer.json", ".devcontainer/{,*/}devcontainer.json"] },
};

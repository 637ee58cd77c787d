/** Bounds on the work that a hostile target can cause. Each lies well above real use. */
export const LIMITS = {
  fileBytes: 16 * 1024 * 1024,
  skillBytes: 64 * 1024 * 1024,
  libraryBytes: 512 * 1024 * 1024,
  linkHops: 16,
  decodingDepth: 4,
  nesting: 100,
} as const;

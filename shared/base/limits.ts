export const LIMITS = {
  settingsBytes: 256 * 1024,
  postedTextBytes: 64 * 1024,
  jsonDepth: 32,
  presetNameLength: 120,
  presets: 1000,
  fileBytes: 64 * 1024 * 1024,
  lineLength: 4000,
  /** More lines than fit on any page, even in portrait at the smallest font size. */
  keptLines: 200,
  /** The size of `show.edits` past which the edits whose line no page can show any more are dropped. */
  editsBytes: 48 * 1024,
  delaySeconds: 30,
  scriptCues: 5000,
  /** The size of a script's texts, in all its languages, and of its notes. */
  scriptBytes: 2 * 1024 * 1024,
  scriptLanguages: 12,
} as const;

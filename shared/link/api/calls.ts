export interface Call {
  method: 'GET' | 'POST' | 'DELETE';
  /** `:name` stands for a preset's name. A call without it takes the name in its body. */
  path: string;
}

/** The specification's 11 calls. The client makes them and the server answers them from this table. */
export const CALLS = {
  getSettings: {
    1: { method: 'GET', path: '/get-vmixsubtitle-settings1' },
    2: { method: 'GET', path: '/get-vmixsubtitle-settings' },
  },
  saveSettings: {
    1: { method: 'POST', path: '/save-vmixsubtitle-settings1' },
    2: { method: 'POST', path: '/save-vmixsubtitle-settings' },
  },
  savePreset: { method: 'POST', path: '/save-vmixsubtitle-preset' },
  listPresets: { method: 'GET', path: '/list-vmixsubtitle-presets' },
  loadPreset: { method: 'GET', path: '/load-vmixsubtitle-preset/:name' },
  renamePreset: {
    1: { method: 'POST', path: '/rename-subtitle-preset' },
    2: { method: 'POST', path: '/rename-vmixsubtitle-preset' },
  },
  deletePreset: {
    1: { method: 'POST', path: '/delete-subtitle-preset' },
    2: { method: 'DELETE', path: '/delete-vmixsubtitle-preset/:name' },
  },
} as const satisfies Record<string, Call | Record<1 | 2, Call>>;

/** The status with which a Surtitre server refuses a save that would undo a change its sender has not seen. */
export const STALE_SAVE_STATUS = 412;

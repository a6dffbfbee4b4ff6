/** OBS's pages are no secure context, so they have no `crypto.randomUUID`. */
export const createUniqueName = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`;

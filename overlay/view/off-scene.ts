import { createValue } from '../../shared/base/observable';

/** Whether OBS has said that this source is not in the programme. OBS only tells of a change, not of the state at load. */
export const offScene = createValue(false, (set) => {
  const onChange = (event: Event) =>
    set((event as CustomEvent<{ active?: boolean }>).detail?.active === false);
  addEventListener('obsSourceActiveChanged', onChange);
  return () => removeEventListener('obsSourceActiveChanged', onChange);
});

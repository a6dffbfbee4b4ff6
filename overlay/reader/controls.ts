// The bar at the top: language, size, light or dark, and the sign that the phone is cut off.
import { observe } from '../../shared/base/observable';
import { isRightToLeft, languageTag } from '../../shared/text/language/direction';
import { choices, choose } from './choices';
import { element } from './element';
import { ownName, word } from './words';

const SIZES = [16, 19, 22, 26, 31, 38, 46];
const USUAL_SIZE = 22;

export function createControls(keepingPlace: (change: () => void) => void) {
  const root = document.documentElement;
  const select = element<HTMLSelectElement>('select');
  const button = (name: string) => element<HTMLButtonElement>(`[data-label=${name}]`);
  const night = matchMedia('(prefers-color-scheme: dark)');
  const size = () => SIZES.find((each) => each === choices.get().size) ?? USUAL_SIZE;
  const theme = () => choices.get().theme ?? (night.matches ? 'dark' : 'light');
  const steps = [
    [button('smaller'), () => SIZES[SIZES.indexOf(size()) - 1]],
    [button('larger'), () => SIZES[SIZES.indexOf(size()) + 1]],
  ] as const;

  function applyLook() {
    root.dataset.theme = theme();
    keepingPlace(() => root.style.setProperty('--size', `${size()}px`));
    for (const [control, next] of steps) control.disabled = next() === undefined;
  }

  observe(choices, applyLook);
  night.onchange = applyLook;
  select.onchange = () => choose({ lang: select.value });
  for (const [control, next] of steps) control.onclick = () => choose({ size: next() });
  button('theme').onclick = () => choose({ theme: theme() === 'dark' ? 'light' : 'dark' });

  let shown = '';
  return function show(lang: string, offered: string[], cutOff: boolean) {
    element('.cut-off').hidden = !cutOff;
    const languages = [...new Set([...offered, lang])].sort();
    // An open list must not be rebuilt under the reader's finger.
    if (shown === `${lang} ${languages}`) return;
    shown = `${lang} ${languages}`;
    select.length = 0;
    for (const each of languages)
      select.add(
        Object.assign(new Option(ownName(each), each, false, each === lang), { lang: languageTag(each) }),
      );
    root.lang = languageTag(lang);
    root.dir = isRightToLeft('', lang) ? 'rtl' : 'ltr';
    element('.cut-off span').textContent = word('cutOff', lang);
    for (const control of document.querySelectorAll<HTMLElement>('[data-label]'))
      control.setAttribute('aria-label', word(control.dataset.label ?? '', lang));
  };
}

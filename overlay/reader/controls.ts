// The bar at the top: language, size, light or dark, and the sign that the phone is cut off.
import { observe } from '../../shared/base/observable';
import { isRightToLeft, toLanguageTag } from '../../shared/text/language/direction';
import { choices, saveChoices } from './choices';
import { findElement } from './element';
import { findNativeName, translateLabel } from './labels';

const SIZES = [16, 19, 22, 26, 31, 38, 46];
const DEFAULT_SIZE = 22;

const root = document.documentElement;
const findButton = (name: string) => findElement<HTMLButtonElement>(`[data-label=${name}]`);
const getSize = () => SIZES.find((each) => each === choices.get().size) ?? DEFAULT_SIZE;
/** Returns `undefined` past the smallest or the largest size. */
const findNextSize = (step: -1 | 1) => SIZES[SIZES.indexOf(getSize()) + step];

function fillLanguageSelect(select: HTMLSelectElement, languages: string[], chosen: string) {
  select.length = 0;
  for (const lang of languages) {
    const option = new Option(findNativeName(lang), lang, false, lang === chosen);
    option.lang = toLanguageTag(lang);
    select.add(option);
  }
}

function translatePage(lang: string) {
  root.lang = toLanguageTag(lang);
  root.dir = isRightToLeft('', lang) ? 'rtl' : 'ltr';
  findElement('.cut-off span').textContent = translateLabel('cutOff', lang);
  for (const control of document.querySelectorAll<HTMLElement>('[data-label]'))
    control.setAttribute('aria-label', translateLabel(control.dataset.label ?? '', lang));
}

/** Wires the controls, and returns the function that updates them. */
export function createControls(preserveScroll: (change: () => void) => void) {
  const select = findElement<HTMLSelectElement>('select');
  const smallerButton = findButton('smaller');
  const largerButton = findButton('larger');
  const prefersDark = matchMedia('(prefers-color-scheme: dark)');
  const getTheme = () => choices.get().theme ?? (prefersDark.matches ? 'dark' : 'light');

  function applyLook() {
    root.dataset.theme = getTheme();
    preserveScroll(() => root.style.setProperty('--size', `${getSize()}px`));
    smallerButton.disabled = findNextSize(-1) === undefined;
    largerButton.disabled = findNextSize(1) === undefined;
  }

  observe(choices, applyLook);
  prefersDark.onchange = applyLook;
  select.onchange = () => saveChoices({ lang: select.value });
  smallerButton.onclick = () => saveChoices({ size: findNextSize(-1) });
  largerButton.onclick = () => saveChoices({ size: findNextSize(1) });
  findButton('theme').onclick = () => saveChoices({ theme: getTheme() === 'dark' ? 'light' : 'dark' });

  let shownKey = '';
  return function showControls(lang: string, offered: string[], cutOff: boolean) {
    findElement('.cut-off').hidden = !cutOff;
    const languages = [...new Set([...offered, lang])].sort();
    const key = `${lang} ${languages}`;
    // An open list must not be rebuilt under the reader's finger.
    if (key === shownKey) return;
    shownKey = key;
    fillLanguageSelect(select, languages, lang);
    translatePage(lang);
  };
}

// Names a change in French, for the undo button and the status line.
import { isRecord, type Json } from '../../shared/base/json';
import { GROUPS } from '../../shared/settings/patch';
import type { Extras, Style } from '../../shared/settings/schema';
import { formatCount, quoteNames } from '../base/wording';
import { type Change, diffList, getShow } from './change';

/** The type asks for a label for every field of the style. */
const FIELD_LABELS: Record<keyof Style | keyof Extras, string> & Record<string, string> = {
  color: 'couleur du texte',
  fontSize: 'taille',
  fontFamily: 'police',
  maxWidth: 'largeur',
  height: 'hauteur',
  lineClamp: 'nombre de lignes',
  bold: 'gras',
  italic: 'italique',
  strokeWidth: 'épaisseur du contour',
  strokeColor: 'couleur du contour',
  align: 'alignement',
  backgroundColor: 'couleur du fond',
  backgroundColorOpacity: 'opacité du fond',
  opacity: 'opacité générale',
  highlight: 'surlignage',
  highlightColor: 'couleur du surlignage',
  highlightOpacity: 'opacité du surlignage',
  currentLang: 'langue',
  hideSubtitles: 'affichage',
  backgroundEnabled: 'fond global',
  backgroundColorsubstitle: 'couleur du fond global',
  backgroundColorsubstitleOpacity: 'opacité du fond global',
  position: 'position',
  margin: 'marge',
  raisedMargin: 'marge du texte relevé',
  fillPage: 'étendue du fond',
  portrait: 'format vertical',
  rollUp: 'défilement',
  clearAfter: 'silence',
  secondLang: 'seconde langue',
  pace: 'rythme de lecture',
  drafts: 'texte provisoire',
  delay: 'retard',
  message: 'message',
  cue: 'conduite',
  cleared: 'effacement',
  raised: 'position relevée',
  edits: 'retouche d’une ligne',
  languages: 'liste des langues',
  fonts: 'liste des polices',
  source: 'texte lu',
  captions: 'sous-titres codés',
};

const LIST_LABELS = {
  masked: { put: 'masque sur', removed: 'fin du masque sur' },
  glossary: { put: 'ajout au glossaire de', removed: 'retrait du glossaire de' },
};

function describeList(name: keyof typeof LIST_LABELS, before: Json, after: Json): string[] {
  const changes = diffList(name, before[name], after[name]);
  return (['put', 'removed'] as const).flatMap((action) => {
    const words = [...changes[action].values()].map((item) =>
      String(isRecord(item) ? item.from : item).slice(0, 40),
    );
    if (words.length === 0) return [];
    return `${LIST_LABELS[name][action]} ${words.length > 3 ? formatCount(words.length, 'mot') : quoteNames(words)}`;
  });
}

export function describeChange({ base, patch }: Change): string {
  const names = Object.entries(patch).flatMap(([name, value]) =>
    GROUPS.some((group) => group === name) && isRecord(value) ? Object.keys(value) : name,
  );
  const parts = names.flatMap((name) =>
    name === 'masked' || name === 'glossary'
      ? describeList(name, getShow(base), getShow(patch))
      : (FIELD_LABELS[name] ?? []),
  );
  return parts.length > 3 ? formatCount(parts.length, 'réglage') : parts.join(', ') || 'réglage';
}

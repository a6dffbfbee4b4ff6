import type { Patch } from '../../../shared/settings/patch';
import { DEFAULTS } from '../../../shared/settings/schema';

const { currentLang: _lang, hideSubtitles: _hidden, opacity: _opacity, ...DEFAULT_LOOK } = DEFAULTS;

/**
 * A template sets every field of a look, so that nothing of the last one lingers. It leaves the languages,
 * « Affichage », the silence and the delay alone.
 */
const buildLook = ({ extras, ...fields }: Patch): Patch => ({
  ...DEFAULT_LOOK,
  backgroundColor: 'transparent',
  lineClamp: 2,
  ...fields,
  extras: {
    position: undefined,
    margin: undefined,
    fillPage: undefined,
    portrait: undefined,
    rollUp: undefined,
    pace: undefined,
    drafts: undefined,
    ...extras,
  },
});

/** Two rows scroll away fast: without a pace and steady drafts, a fifth of a live translation is never on screen. */
const READABLE = { pace: 20, drafts: 'steady' } as const;

export const TEMPLATES = [
  {
    name: 'Télévision',
    // The BBC's 68 % of the width, which holds about Netflix's 42 characters at this size.
    patch: buildLook({
      fontSize: '3.2vw',
      maxWidth: '68%',
      strokeWidth: 0,
      highlight: true,
      highlightColor: '#000000',
      highlightOpacity: 0.8,
      extras: { ...READABLE, rollUp: true },
    }),
  },
  {
    name: 'Cinéma',
    patch: buildLook({
      fontSize: '2.8vw',
      maxWidth: '72%',
      strokeWidth: 4,
      extras: { ...READABLE, margin: 7 },
    }),
  },
  {
    name: 'Contraste',
    patch: buildLook({
      color: '#ffff00',
      fontFamily: 'Verdana',
      fontSize: '3vw',
      bold: true,
      maxWidth: '90%',
      strokeWidth: 0,
      backgroundEnabled: true,
      backgroundColorsubstitleOpacity: 1,
      extras: READABLE,
    }),
  },
  {
    name: 'Incrustation',
    patch: buildLook({
      fontSize: '3vw',
      bold: true,
      strokeWidth: 5,
      backgroundColor: '#00ff00',
      backgroundColorOpacity: 1,
      extras: READABLE,
    }),
  },
  {
    name: 'Salle',
    patch: buildLook({
      fontSize: '4.4vw',
      maxWidth: '92%',
      lineClamp: 7,
      align: 'left',
      strokeWidth: 0,
      backgroundColor: '#000000',
      backgroundColorOpacity: 1,
      extras: { fillPage: true, rollUp: true, margin: 8 },
    }),
  },
  {
    name: 'Vertical',
    // Phone apps draw their caption over the bottom quarter, and their buttons down the right edge.
    patch: buildLook({
      fontSize: '6vw',
      maxWidth: '74%',
      lineClamp: 4,
      bold: true,
      strokeWidth: 0,
      highlight: true,
      highlightColor: '#000000',
      highlightOpacity: 0.8,
      extras: { ...READABLE, portrait: true, margin: 30 },
    }),
  },
];

import type { Patch } from '../../../shared/settings/patch';
import { DEFAULTS } from '../../../shared/settings/schema';

const { currentLang: _lang, hideSubtitles: _hidden, opacity: _opacity, ...PLAIN } = DEFAULTS;

/** A whole look, so that nothing of the last one lingers. Languages, « Affichage », silence and delay are not in it. */
const look = ({ extras, ...fields }: Patch): Patch => ({
  ...PLAIN,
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

/** Two rows are soon gone: without these, a fifth of a live translation is never on screen. */
const READABLE = { pace: 20, drafts: 'steady' } as const;

export const TEMPLATES = [
  {
    name: 'Télévision',
    // The BBC's 68 % of the width, which holds about Netflix's 42 characters at this size.
    patch: look({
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
    patch: look({ fontSize: '2.8vw', maxWidth: '72%', strokeWidth: 4, extras: { ...READABLE, margin: 7 } }),
  },
  {
    name: 'Contraste',
    patch: look({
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
    patch: look({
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
    patch: look({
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
    patch: look({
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

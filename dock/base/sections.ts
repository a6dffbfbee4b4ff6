// The parts of the editor that one click reaches.
export const SECTIONS = {
  direct: 'Direct',
  conduite: 'Conduite',
  modeles: 'Modèles',
  style: 'Style',
  langue: 'Langue',
  position: 'Position',
  rythme: 'Rythme',
  retard: 'Retard',
  presets: 'Presets',
  glossaire: 'Glossaire',
  export: 'Export',
  telephones: 'Téléphones',
  cc: 'CC',
  transcription: 'Transcription',
  connexion: 'Connexion',
};

export type Section = keyof typeof SECTIONS;

/** Unfolds a section and brings it into view, with the keyboard in it or on its field of this name. */
export function goTo(id: Section, field?: string) {
  const section = document.getElementById(id);
  if (section instanceof HTMLDetailsElement) section.open = true;
  section?.scrollIntoView({ block: 'start' });
  const named = field ? section?.querySelector<HTMLElement>(`[name="${field}"]:enabled`) : null;
  (named ?? section?.querySelector('summary') ?? section)?.focus({ preventScroll: !named });
}

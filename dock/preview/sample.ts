const SAMPLES: Record<string, string[]> = {
  fr: ['Voici un exemple de sous-titre.', 'Il sert à régler le style avant la prise de parole.'],
  en: ['This is a sample subtitle.', 'It helps to set the style before anyone speaks.'],
  es: ['Este es un subtítulo de ejemplo.', 'Sirve para ajustar el estilo antes de empezar.'],
  de: ['Dies ist ein Beispiel für Untertitel.', 'Damit lässt sich der Stil vorab einstellen.'],
  it: ['Questo è un sottotitolo di esempio.', 'Serve a regolare lo stile prima di iniziare.'],
};

/** Text to set a look with, while nobody speaks. */
export const listSampleLines = (lang: string): string[] => SAMPLES[lang] ?? SAMPLES.fr ?? [];

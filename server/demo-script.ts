/** The demo's talk: the same sentences in each language. */
export const DEMO_SCRIPT: Record<string, string>[] = [
  {
    fr: 'Bonsoir à toutes et à tous, et bienvenue.',
    en: 'Good evening everyone, and welcome.',
    es: 'Buenas noches a todos y bienvenidos.',
    de: 'Guten Abend und herzlich willkommen.',
    it: 'Buonasera a tutti e benvenuti.',
  },
  {
    fr: 'Ce soir, nous partons à la découverte des grands fonds.',
    en: 'Tonight we set out to explore the deep sea.',
    es: 'Esta noche vamos a explorar las profundidades del mar.',
    de: 'Heute Abend erkunden wir die Tiefsee.',
    it: 'Stasera partiamo alla scoperta degli abissi.',
  },
  {
    fr: 'À mille mètres, la lumière du soleil a disparu.',
    en: 'A thousand metres down, the sunlight is gone.',
    es: 'A mil metros, la luz del sol ha desaparecido.',
    de: 'In tausend Metern Tiefe ist das Sonnenlicht verschwunden.',
    it: 'A mille metri, la luce del sole è scomparsa.',
  },
  {
    fr: 'Comment les animaux s’y retrouvent-ils ?',
    en: 'So how do the animals find one another?',
    es: '¿Cómo se encuentran entonces los animales?',
    de: 'Wie finden die Tiere dort zueinander?',
    it: 'Come fanno allora gli animali a trovarsi?',
  },
  {
    fr: 'Beaucoup fabriquent leur propre lumière !',
    en: 'Many of them make their own light!',
    es: '¡Muchos producen su propia luz!',
    de: 'Viele erzeugen ihr eigenes Licht!',
    it: 'Molti producono la propria luce!',
  },
  {
    fr: 'Regardons ensemble les premières images.',
    en: 'Let us look at the first pictures together.',
    es: 'Veamos juntos las primeras imágenes.',
    de: 'Sehen wir uns gemeinsam die ersten Bilder an.',
    it: 'Guardiamo insieme le prime immagini.',
  },
];

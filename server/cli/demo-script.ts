/** The same sentence in each language. */
export type Sentence = Record<string, string>;

export type Turn =
  /** A sentence that comes word by word. Its drafts may follow a `misheard` version at first. */
  | { spoken: Sentence; misheard?: Sentence }
  /** Sentences that come all at once, as a translator that had fallen behind delivers them. */
  | { burst: Sentence[] };

export const DEMO_SCRIPT: Turn[] = [
  {
    spoken: {
      fr: 'Bonsoir à toutes et à tous, et bienvenue.',
      en: 'Good evening everyone, and welcome.',
      es: 'Buenas noches a todos y bienvenidos.',
      de: 'Guten Abend und herzlich willkommen.',
      it: 'Buonasera a tutti e benvenuti.',
    },
  },
  {
    spoken: {
      fr: 'Ce soir, nous partons à la découverte des grands fonds.',
      en: 'Tonight we set out to explore the deep sea.',
      es: 'Esta noche vamos a explorar las profundidades del mar.',
      de: 'Heute Abend erkunden wir die Tiefsee.',
      it: 'Stasera partiamo alla scoperta degli abissi.',
    },
    misheard: {
      fr: 'Ce soir, nous parlons de la découverte des grands fonds.',
      en: 'Tonight we sit out to explain the deep sea.',
      es: 'Esta noche vamos a explicar las profundidades del mar.',
      de: 'Heute Abend erklären wir die Tiefsee.',
      it: 'Stasera parliamo della scoperta degli abissi.',
    },
  },
  {
    spoken: {
      fr: 'À mille mètres, la lumière du soleil a disparu.',
      en: 'A thousand metres down, the sunlight is gone.',
      es: 'A mil metros, la luz del sol ha desaparecido.',
      de: 'In tausend Metern Tiefe ist das Sonnenlicht verschwunden.',
      it: 'A mille metri, la luce del sole è scomparsa.',
    },
  },
  {
    burst: [
      {
        fr: 'L’eau y est à quatre degrés.',
        en: 'The water there is at four degrees.',
        es: 'El agua está allí a cuatro grados.',
        de: 'Das Wasser hat dort vier Grad.',
        it: 'Lì l’acqua è a quattro gradi.',
      },
      {
        fr: 'La pression est cent fois plus forte.',
        en: 'The pressure is a hundred times greater.',
        es: 'La presión es cien veces mayor.',
        de: 'Der Druck ist hundertmal höher.',
        it: 'La pressione è cento volte maggiore.',
      },
      {
        fr: 'Comment les animaux s’y retrouvent-ils ?',
        en: 'So how do the animals find one another?',
        es: '¿Cómo se encuentran entonces los animales?',
        de: 'Wie finden die Tiere dort zueinander?',
        it: 'Come fanno allora gli animali a trovarsi?',
      },
    ],
  },
  {
    spoken: {
      fr: 'Beaucoup fabriquent leur propre lumière !',
      en: 'Many of them make their own light!',
      es: '¡Muchos producen su propia luz!',
      de: 'Viele erzeugen ihr eigenes Licht!',
      it: 'Molti producono la propria luce!',
    },
    misheard: {
      fr: 'Beaucoup pratiquent leur propre lumière !',
      en: 'Many of them take their own light!',
      es: '¡Muchos conducen su propia luz!',
      de: 'Viele bezeugen ihr eigenes Licht!',
      it: 'Molti conducono la propria luce!',
    },
  },
  {
    spoken: {
      fr: 'Regardons ensemble les premières images.',
      en: 'Let us look at the first pictures together.',
      es: 'Veamos juntos las primeras imágenes.',
      de: 'Sehen wir uns gemeinsam die ersten Bilder an.',
      it: 'Guardiamo insieme le prime immagini.',
    },
  },
];

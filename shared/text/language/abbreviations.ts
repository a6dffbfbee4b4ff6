// Abbreviations by how they behave, in lower case and without their last full stop.

export interface Abbreviations {
  /** Always followed by more of the sentence: titles, and words such as « cf. ». */
  leading: string;
  /** Also ordinary words, so only abbreviations before a number: « art. 4 », « No. 10 ». */
  beforeNumber: string;
  /** May end a sentence too: they do when one of the `starters` follows. */
  trailing: string;
  /** Words that often open a sentence, and are no proper nouns. */
  starters: string;
}

export const ABBREVIATIONS: Record<string, Abbreviations> = {
  fr: {
    leading:
      'm mm mme mmes mlle mlles mgr dr drs pr prof st ste cf c.-à-d p.ex ex av bd boul apr resp vs réf',
    beforeNumber: 'art p pp n° no nos vol chap fig éd tél env janv févr avr juil sept oct nov déc min max',
    trailing: 'etc cie inc ltd j.-c éd env hab ibid tél sq dép suiv',
    starters:
      'le la les l un une des du ce cet cette ces c ça cela il ils elle elles je j tu nous vous on mais puis ' +
      'ensuite alors donc enfin voici voilà qui que qu quel quelle comment pourquoi où quand si dans en pour ' +
      'après avant mon ma mes notre nos votre vos merci oui non tout et',
  },
  en: {
    leading: 'mr mrs ms messrs dr prof rev hon gen col capt lt sgt gov sen rep pres mt vs v e.g i.e cf viz',
    beforeNumber:
      'no nos n° p pp art vol ch fig sec ext tel jan feb mar apr jun jul aug sep sept oct nov dec',
    trailing: 'etc co corp inc ltd bros jr sr st ave blvd rd dept univ approx est ft oz lb lbs al ph.d',
    starters:
      'a an the this that these those there it he she we they i you my our your his her their but and so then ' +
      'however what who how why when where which did do does is are was were if in on for after now let yes ' +
      'thank thanks please',
  },
  es: {
    leading:
      'sr sra srta sres sras dr dra d dña prof profa lic ing arq gral sto sta av avda mt p.ej ej ee vs',
    beforeNumber:
      'no n° nº núm art pág págs p pp cap vol fig tel ene feb mar abr may jun jul ago sep sept oct nov dic ' +
      'lun mié jue vie sáb dom',
    trailing: 'etc ud uds vd vds uu cía admón aprox dpto ltda hnos',
    starters:
      'el la los las un una este esta esto estos eso es son yo tú él ella ellos nosotros pero y luego después ' +
      'entonces en por para si sí no hay hoy ahora mi su se me lo gracias',
  },
  de: {
    leading:
      'dr prof hr hrn fr frl st dipl ing med phil jur rer nat bzw ca vgl ggf evtl inkl exkl zzgl sog bspw bzgl ' +
      'gem geb gest lt insb einschl ehem allg z.b d.h u.a v.a z.t i.d.r u.u o.g z d u v o s nr tel abb bd hl ' +
      'engl dt frz ital amerik mind max kath ev stellv dir',
    beforeNumber: 'art abs kap jan feb febr mär apr jun jul aug sep sept okt nov dez mo di mi do sa',
    trailing: 'usw etc usf mio mrd tsd std min sek str jh jhd chr ff co abt prov e.v',
    starters:
      'der die das den dem ein eine er sie es wir ich ihr du man dies diese dieser dieses aber und dann danach ' +
      'doch so da dort hier heute jetzt was wer wie wo warum wann wenn im in am mit für nach bitte danke ja nein ' +
      'mein meine unser unsere alle auch',
  },
  it: {
    leading:
      'sig sigg sig.ra sig.na dott dott.ssa dr prof prof.ssa ing avv arch geom rag on sen gen col cav comm mons ' +
      'egr gent spett ill preg chiar amm ten magg cap.no isp segr psicol comp coord resp s ss cfr es p.es ca rif vs pres dir',
    beforeNumber:
      'n nr no art artt p pp pag pagg cap vol fig tab tel par sez feb mar apr giu lug ago set ott nov dic',
    trailing: 'ecc etc sec s.p.a s.r.l a.c d.c ecc.mo',
    starters:
      'il lo la l i gli le un uno una questo questa questi io tu lui lei noi voi loro ma e è poi dopo allora ' +
      'quindi oggi ora ecco chi che cosa come perché dove quando se in per non sì no ci si mi grazie sono',
  },
};

/** German writes ordinals with a full stop. These words announce one: « am 3. Oktober ». */
export const BEFORE_GERMAN_ORDINAL =
  'am im vom zum zur beim ins ab bis der die das den dem des ein eine einem einen einer sein seine seinem seinen ' +
  'seiner ihr ihre ihrem ihren ihrer mein meine meinem meinen unser unsere unserem unseren jeden jeder jedes als';

export const GERMAN_MONTHS =
  'januar jänner februar märz april mai juni juli august september oktober november dezember jahrhundert ' +
  'jan feb okt nov dez';

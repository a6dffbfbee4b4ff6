// What subtitle files really hold, and what must show for each: [kind, content, lines].

const SIGNS = { '€': 0x80, '…': 0x85, '’': 0x92, œ: 0x9c };

export const ansi = (text) => Buffer.from([...text].map((sign) => SIGNS[sign] ?? sign.charCodeAt(0)));
export const utf16 = (text) => Buffer.from(text, 'utf16le');
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const cut = (content, bytes) => Buffer.from(content).subarray(0, -bytes);

const HEART = 'Le cœur à 5 € l’été';
const CUE = '00:00:01,000 --> 00:00:03,000';

export const TEXT_INPUTS = [
  ['UTF-8', HEART, [HEART]],
  ['UTF-8 with BOMs', '\ufeffUn é\n\ufeffDeux', ['Un é', 'Deux']],
  ['UTF-16 LE with BOM', utf16(`\ufeff${HEART}\r\nFin 🎬\r\n`), [HEART, 'Fin 🎬']],
  ['UTF-16 BE with BOM', utf16(`\ufeff${HEART}\r\nBE`).swap16(), [HEART, 'BE']],
  ['UTF-16 LE without BOM', utf16(`${HEART}\nLE`), [HEART, 'LE']],
  ['UTF-16 LE without BOM, in Russian', utf16('Привет'), ['Привет']],
  ['UTF-16 LE without BOM, in Chinese', utf16('你好世界\r\n再见'), ['你好世界', '再见']],
  ['Windows-1252', ansi(`${HEART}\r\nANSI`), [HEART, 'ANSI']],
  ['UTF-8 that could be read as Windows-1252', 'Kɔ fie\na頻\nKɔ', ['Kɔ fie', 'a頻', 'Kɔ']],
  [
    'UTF-8, then Windows-1252 lines',
    joined('Déjà\n', ansi('Où ça\n'), 'Noël\n', ansi('café')),
    ['Déjà', 'Où ça', 'Noël', 'café'],
  ],
  ['UTF-8, then Windows-1252 on the same line', joined('L’été ', ansi('à Nîmes\n')), ['L’été à Nîmes']],
  [
    'UTF-8, then PowerShell’s UTF-16',
    joined('Un\n', utf16("Un peu d'été\r\nTrois\r\n")),
    ['Un', "Un peu d'été", 'Trois'],
  ],
  [
    'UTF-8, then UTF-16 in any script, then UTF-8 again',
    joined('Oui\n', utf16(`${HEART}\r\nПривет\r\n晚上好\r\n`), 'Déjà\n'),
    ['Oui', HEART, 'Привет', '晚上好', 'Déjà'],
  ],
  ['PowerShell’s blank file, then UTF-8', joined(utf16('\ufeff\r\n'), `${HEART}\nFin`), [HEART, 'Fin']],
  ['a cut inside é', cut('Un café', 1), ['Un caf']],
  ['a cut inside ’', cut('Déjà l’', 1), ['Déjà l']],
  ['a cut inside an emoji', cut('Bravo 🎬', 1), ['Bravo']],
  ['a cut inside Chinese', cut('你好\nOK这', 2), ['你好', 'OK']],
  ['a cut inside UTF-16', cut(utf16('\ufeffFilm 🎬'), 1), ['Film']],
  ['ANSI that ends on é', ansi('café'), ['café']],
  ['ANSI that ends on ô', ansi('Allô'), ['Allô']],
  ['ANSI that ends on à', ansi('Il est à'), ['Il est à']],
  ['ANSI that ends on ß', ansi('sehr groß'), ['sehr groß']],
  ['ANSI that ends on é…', ansi('Un thé…'), ['Un thé…']],
  ['ANSI that ends on ù or û', ansi('Mais où'), ['Mais où']],
  ['line ends, blank lines and spaces', ' a \r\n\r\nb\t\rc\r\r\n\n d', ['a', 'b', 'c', 'd']],
  [
    'NULs, colour codes and controls',
    '\0\0\x1b[1;32mVert\x1b[0m\x07\n\x1b[2KSuite\x08\x1b[3\0\0\0\0',
    ['Vert', 'Suit'],
  ],
  ['NUL padding after a line end', 'Oui\n\0\0\0\0\0\0', ['Oui']],
  [
    'a terminal’s redraws',
    '\x1b[2K\r The ferry\x1b[2K\r The ferry leaves.\nevenign\b\bng',
    ['The ferry leaves.', 'evening'],
  ],
  ['decomposed accents', 'Éléphant à Noël'.normalize('NFD'), ['Éléphant à Noël']],
  [
    'French no-break spaces',
    'Quoi\u00a0? Oui\u202f! A\u00a0: b\u00a0;',
    ['Quoi\u00a0? Oui\u202f! A\u00a0: b\u00a0;'],
  ],
  ['trailing dots', 'Bonjour...\nBonjour....  \n...\nBonjour ...', ['Bonjour', 'Bonjour', 'Bonjour']],
  ['dots alone', 'Alors\n\n... ... ... ... ...\n', ['Alors']],
  ['other dots', 'Eh bien... oui\nFin..\nFin…', ['Eh bien... oui', 'Fin..', 'Fin…']],
  ['markup in a plain file', 'si a<b alors <b>stop</b> &amp; fin', ['si a<b alors <b>stop</b> &amp; fin']],
  [
    'whisper’s times',
    '[00:00:01.000 --> 00:00:03.000]  Bonjour\n[00:03.000 --> 00:04.000] toi\n[00:00:04.0',
    ['Bonjour', 'toi'],
  ],
  [
    'whisper’s silence',
    "Un\n [BLANK_AUDIO]\nSous-titres réalisés par la communauté d'Amara.org\nSubtitles by the Amara.org community\nUntertitel der Amara.org-Community\nSottotitoli creati dalla comunità Amara.org\nSous-titres réalisés para la communauté d'Amara.org\nVisitez Amara.org\n[BLANK_AU",
    ['Un', 'Visitez Amara.org'],
  ],
  [
    'other tools’ times',
    '[0.00s -> 2.00s] Un\n[19:02:11] Deux\n2810.5120 400 1500  Trois\n00:00:01,200-00:00:03,400    Quatre\n00:0',
    ['Un', 'Deux', 'Trois', 'Quatre'],
  ],
  [
    'tools’ own marks',
    '[Start speaking]\n### Transcription 0 START | t0 = 0 ms | t1 = 3000 ms\nOui [SPEAKER_TURN]\n[Host] 19:02:11\nNon\n',
    ['Oui', 'Non'],
  ],
  [
    'invented credits beside speech',
    "Merci à tous. Sous-titres réalisés par la communauté d'Amara.org\nSous-titrage ST' 501 Sous-titrage ST' 501\nUntertitel im Auftrag des ZDF, 2021 Guten Abend.\nLes sous-titres viennent d’Amara.org",
    ['Merci à tous.', 'Guten Abend.', 'Les sous-titres viennent d’Amara.org'],
  ],
  [
    'speech that starts like a time',
    '10 20 30 partez\n14:00-15:30 atelier\n12:30 est l’heure',
    ['10 20 30 partez', '14:00-15:30 atelier', '12:30 est l’heure'],
  ],
  [
    'speech that looks like a credit or a tool’s times',
    'HR 2025\nQuel style ? Funk 1975\n1234.5 12 500 euros',
    ['HR 2025', 'Quel style ? Funk 1975', '1234.5 12 500 euros'],
  ],
  [
    'a first line about a tag',
    '<html> es una etiqueta\n<body> también',
    ['<html> es una etiqueta', '<body> también'],
  ],
  ['sounds and numbers', '2024\n[Musique]\n(rires)\n12:30', ['2024', '[Musique]', '(rires)', '12:30']],
  ['a number, then a time of day', '2024\n12:30', ['2024', '12:30']],
  [
    'SubRip',
    `1\r\n${CUE}\r\n{\\an8}<i>&Eacute;t&#233;</i> &amp; a < b\r\n42\r\n\r\n2\r\n00:00:0`,
    ['Été & a < b', '42'],
  ],
  ['SubRip with no blank lines', `1\n${CUE}\nUn\n2\n${CUE}\nDeux <fo`, ['Un', 'Deux']],
  [
    'WebVTT',
    'WEBVTT - titre\n\nNOTE a\nb\n\nid\n00:01.000 --> 00:02.000 line:0\n<v Léa>Oui <00:01.500><c.x>&lt;3</c>\n\nsuiv',
    ['Oui <3'],
  ],
  [
    'YouTube’s rolling WebVTT',
    'WEBVTT\n\n00:00.000 --> 00:02.000\n \nbonjour<00:01.000><c> à tous</c>\n\n00:02.000 --> 00:02.010\nbonjour à tous\n \n\n00:02.010 --> 00:04.000\nbonjour à tous\net merci\n',
    ['bonjour à tous', 'et merci'],
  ],
  ['word-timed SubRip', `1\n${CUE}\n<u>Bonsoir</u> Léa\n\n2\n${CUE}\nBonsoir <u>Léa</u>\n`, ['Bonsoir Léa']],
  ['a repeated line', 'Merci.\nMerci.\n', ['Merci.', 'Merci.']],
];

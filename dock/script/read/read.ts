// From a paste or a file to cues. Every function here throws a French cause.
import { LIMITS } from '../../../shared/base/limits';
import { TOO_HEAVY } from '../../../shared/settings/script';
import { decodeText } from '../../../shared/text/files/decode';
import { excerptOf, readExcerpt } from '../../../shared/text/files/read';
import { headingOf } from './headings';
import { type Reading, tidy } from './reading';
import { isSubtitles, readSubtitles } from './subtitles';
import { readTable } from './table';

function refuseOtherThanText(bytes: Uint8Array) {
  const { state } = readExcerpt(excerptOf(bytes.subarray(0, 1024)));
  if (state === 'webpage') throw new Error('c’est le code d’une page web : copiez plutôt son texte');
  if (state === 'junk')
    throw new Error(
      'ce n’est pas du texte. Depuis Word, Excel ou un PDF, copiez le contenu et collez-le ici',
    );
}

/** One column of a spreadsheet may start with its language. */
function readPlain(lines: string[], offered: string[]): Reading {
  const filled = lines.map(tidy).join('\n').trim();
  const [first = ''] = filled.split('\n', 1);
  const heading = headingOf(first, offered);
  const lang = heading.is === 'language' && heading.sure && first !== filled ? heading.lang : undefined;
  const text = filled.slice(lang ? first.length : 0).trim();
  const kind = text.includes('\n\n') ? 'paragraphs' : 'lines';
  const cues = text
    .split(kind === 'lines' ? '\n' : /\n\n+/)
    .flatMap((each) => (each ? { texts: [each] } : []));
  return { kind, columns: [{ lang }], cues, skipped: lang ? [first] : [] };
}

/** Chat programs add a code fence, and draw a table with bars. Line numbers stay as they were. */
function withoutMarkdown(text: string): string {
  const bare = text.replace(/^```\w* *$/gm, '');
  const rule = /^\|[-:| ]{3,}$/m;
  if (!rule.test(bare)) return bare;
  return bare
    .replace(rule, '')
    .replace(/^\|(.*)\| *$/gm, (_, row: string) => row.replaceAll('|', '\t').replaceAll('**', ''));
}

/** `offered` are the languages that the page knows. */
export function readScript(pasted: string, offered: string[]): Reading {
  const bytes = new TextEncoder().encode(pasted);
  if (bytes.length > LIMITS.scriptBytes) throw new Error(TOO_HEAVY);
  refuseOtherThanText(bytes);
  const text = withoutMarkdown(pasted.replace(/^\ufeff+/, '').replace(/\r{0,2}\n|\r/g, '\n'));
  const lines = text.split('\n');
  if (isSubtitles(lines)) return readSubtitles(lines);
  if (/^\s*(?:\[Script Info\]|\{\s*"\w+":|<\?xml|\d+:\d\d:\d\d\.\d+,\d)/.test(text))
    throw new Error('ce format n’est pas lu : donnez des lignes, un tableau, du SubRip ou du WebVTT');
  return readTable(text, offered) ?? readPlain(lines, offered);
}

export function readScriptFile(bytes: Uint8Array, offered: string[]): Reading {
  refuseOtherThanText(bytes);
  return readScript(decodeText(bytes), offered);
}

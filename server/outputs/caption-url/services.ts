// How Zoom and YouTube take captions, by their own documentation.
import { randomUUID } from 'node:crypto';
import type { Caption, StoredValue } from './unsent';

/** The random part lets this server recognise its own posts, should they be addressed to it. */
export const USER_AGENT = `Surtitre (${randomUUID()})`;

/** UTC, as YouTube writes it: `2012-12-24T00:00:06.873`. */
export const formatTime = (time: number) => new Date(time).toISOString().slice(0, -1);

export interface Call {
  url: string;
  /** A call without one is a `GET`. */
  body?: string;
}

export interface Service {
  name: 'YouTube' | 'Zoom';
  /** A call with no text, which shows whether the address works. */
  makeProbe(): Call;
  /** Learns from the answer to an accepted call: YouTube's clock, or Zoom's last number. */
  readAnswer(call: Call, answer: string): void;
  /** Each post takes a new number, so a retry must send the same one again. */
  makePost(caption: Caption): Call;
}

/** The number of the last post. */
type Counter = StoredValue<number>;

/** Sets these fields in an address. The rest of its query stays exactly as it is: it is signed. */
function withQuery(address: string, fields: Record<string, string>): string {
  const url = new URL(address);
  const otherFields = url.search
    .slice(1)
    .split('&')
    .filter((field) => field !== '' && !Object.hasOwn(fields, field.replace(/=.*/, '')));
  url.search = [...otherFields, new URLSearchParams(fields)].join('&');
  return url.href;
}

function takeSeq(counter: Counter): string {
  counter.set(counter.get() + 1);
  return String(counter.get());
}

function createYouTube(address: string, counter: Counter): Service {
  /** YouTube refuses a time that is a minute away from its own, and this PC's clock may be that far off. */
  let clockOffset = 0;
  const post = (body: string) => ({ url: withQuery(address, { seq: takeSeq(counter) }), body });
  return {
    name: 'YouTube',
    makeProbe: () => post(''),
    readAnswer(_call, answer) {
      const time = Date.parse(`${/^\d{4}-\d\d-\d\dT[\d:.]+/.exec(answer.trim())?.[0]}Z`);
      if (!Number.isNaN(time)) clockOffset = time - Date.now();
    },
    makePost({ text, endsLine }) {
      // A word joiner keeps a speaker's own `<br>` from being a break.
      const rows = text.replace(/<(?=br)/gi, '<\u2060').replaceAll('\n', '<br>');
      return post(`${formatTime(Date.now() + clockOffset)}\n${rows}${endsLine ? '<br>' : ' '}\n`);
    },
  };
}

/** Zoom wants a country too: `fr-FR` for `fr`. */
function withRegion(lang: string): string {
  try {
    const { language, region } = new Intl.Locale(lang.replaceAll('_', '-')).maximize();
    return region ? `${language}-${region}` : lang;
  } catch {
    return lang;
  }
}

function createZoom(address: string, counter: Counter, lang: string): Service {
  return {
    name: 'Zoom',
    makeProbe() {
      const url = new URL(address);
      url.pathname = url.pathname.replace(/\/?$/, '/seq');
      return { url: url.href };
    },
    // Someone else may have captioned this meeting before.
    readAnswer({ body }, answer) {
      if (body === undefined && /^\s*\d{1,15}\s*$/.test(answer))
        counter.set(Math.max(counter.get(), Number(answer)));
    },
    makePost: ({ text, endsLine }) => ({
      url: withQuery(address, { seq: takeSeq(counter), lang: withRegion(lang) }),
      body: `${text}${endsLine ? '\n' : ' '}`,
    }),
  };
}

/** YouTube's addresses name their stream with `cid`. Any other is spoken to as Zoom is. */
export function createService(address: string, lang: string, counter: Counter): Service {
  const { hostname, searchParams } = new URL(address);
  const isYouTube = /(?:^|\.)youtube\.com$/.test(hostname) || searchParams.has('cid');
  return isYouTube ? createYouTube(address, counter) : createZoom(address, counter, lang);
}

import type { PageLanguage } from '../../texts/languages';

const twoDigits = (value: number) => String(value).padStart(2, '0');

/** `number` counts the sessions from 1: two may begin in the same minute. */
export function nameSessionFile(
  id: number | undefined,
  number: number,
  { page, lang }: PageLanguage,
  isAired: boolean,
): string {
  const date = new Date(id ?? Date.now());
  const day = [date.getFullYear(), date.getMonth() + 1, date.getDate()].map(twoDigits).join('-');
  const hour = `${twoDigits(date.getHours())}h${twoDigits(date.getMinutes())}`;
  const kind = isAired ? 'diffusion' : 'transcription';
  return `${kind}-${day}-${hour}-seance${number}-page${page}-${lang}`;
}

/** Players load `video.fr.srt` by themselves, beside `video.mkv`. */
export const nameRecordingFile = (name: string, { page, lang }: PageLanguage) =>
  `${name}${page === 2 ? '.page2' : ''}.${lang}`;

/** `Content-Disposition` holds only ASCII, so the true name goes beside a plain one. */
export function formatDisposition(fileName: string): string {
  const name = fileName.replace(/[\p{Cc}\p{Cs}]/gu, '');
  const plain = name.replace(/[^\w .,()-]/g, '_');
  const escaped = encodeURIComponent(name).replace(
    /['()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  return `inline; filename="${plain}"${plain === name ? '' : `; filename*=UTF-8''${escaped}`}`;
}

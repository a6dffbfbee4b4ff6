// A page's text for the audience's phones: the stages of the air, with no silence and no pace, and a past.

import { LIMITS } from '../../base/limits';
import { mapValue, type Observable } from '../../base/observable';
import type { PageId } from '../../base/pages';
import { isPunctuated, wordsBetween, wordsOf } from '../../lines/words';
import type { Settings } from '../../settings/schema';
import { isDraft, type Passing } from '../../show/drafts/drafts';
import { createPicture, type LivePicture, type Picture } from '../../show/picture/picture';
import { lastCorrected, type Selection, type ShownLine, shownLine } from '../../show/picture/selection';
import { startsPart } from '../../show/take-back/parts';
import type { Feeds } from '../../sources/source';
import { withCues } from './with-cues';

/** A longer line goes in parts, so that each new word does not send it all again. */
const LONG_LINE = 400;

function partsOf(line: Passing, lang: string) {
  const open = isDraft(line) || (line.unfinished === true && !isPunctuated(line));
  if (line.text.length <= LONG_LINE) return [{ id: String(line.id), text: line.text, open }];
  const isStart = startsPart(line, lang);
  // Words that were reworded together share a place, and a place names a part.
  const starts = line.places.flatMap((place, at) => (isStart(at) && place !== line.places[at - 1] ? at : []));
  const words = wordsOf(line.text);
  return starts.map((start, index) => ({
    id: index === 0 ? String(line.id) : `${line.id}:${line.places[start]}`,
    text: wordsBetween(line.text, start, starts[index + 1] ?? words.length, words).trim(),
    open: open && index === starts.length - 1,
  }));
}

function pastLines(lang: string): Selection {
  return ({ lines, before }, corrector) => {
    const parts = lines.filter(({ open, left }) => !(open && left)).flatMap((line) => partsOf(line, lang));
    return lastCorrected({ lines: parts, before }, LIMITS.keptLines, corrector).map(({ id, text, open }) => ({
      ...shownLine(id, text, lang),
      open,
    }));
  };
}

export function createAudiencePicture(
  settings: Observable<Settings | null>,
  source: Feeds,
  page: PageId,
  lang: string,
): LivePicture {
  const own = mapValue(
    settings,
    (all) => all && { ...all, currentLang: lang, extras: { drafts: all.extras.drafts } },
  );
  return createPicture(own, source, page, {
    select: () => withCues(pastLines(lang), lang),
    scrollback: true,
  });
}

export function audienceLines(picture: Picture | null): ShownLine[] {
  if (!picture || picture.settings.hideSubtitles) return [];
  return picture.message.length > 0 ? picture.message : (picture.blocks[0]?.lines ?? []);
}

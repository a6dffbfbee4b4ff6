import * as v from 'valibot';
import { sameJson } from '../json';
import type { Observable } from '../observable';
import { markSchema, type Settings } from '../settings/schema';
import { createSlot } from '../store/slot';
import { type Feed, feedLines, isKnown, type Line } from '../text/feed';
import { advance, memoryOf, NEW_TRACK, nextChange, type Rules, visibleLines } from './track';

const memorySchema = v.object({ last: markSchema, changedAt: v.number(), silence: v.nullable(markSchema) });

export type LanguageTrack = ReturnType<typeof createLanguageTrack>;

/** Runs the show's rules on one language's feed, and remembers its silences across reloads. */
export function createLanguageTrack(
  feed: Observable<Feed>,
  lang: string,
  name: string,
  onChange: () => void,
) {
  const slot = createSlot(`silence:${name}`, memorySchema);
  let memory = slot.peek();
  let track = NEW_TRACK;
  let read: { feed: Feed; lines: Line[] | null } | undefined;

  return {
    stop: feed.subscribe(onChange),

    advance({ extras, show }: Settings, now: number) {
      const rules: Rules = {
        delayMs: (show.delay ?? 0) * 1000,
        silenceMs: (extras.clearAfter ?? 0) * 1000,
        clear: show.cleared && { id: show.cleared.id, mark: show.cleared.marks[lang] },
      };
      const latest = feed.get();
      if (read?.feed !== latest) read = { feed: latest, lines: isKnown(latest) ? feedLines(latest) : null };
      const hasHistory = ['found', 'unused'].includes(latest.history.state);
      track = advance(
        track,
        { lines: read.lines, hasHistory, writtenAt: latest.writtenAt, memory },
        rules,
        now,
      );

      if (rules.silenceMs > 0 && track.lines && !sameJson(memory, memoryOf(track))) {
        memory = memoryOf(track);
        slot.offer(memory);
      }
      return {
        lines: visibleLines(track),
        wipe: `${lang}:${show.cleared?.id}:${track.silence?.mark.at}:${track.silence?.mark.last.length}`,
        wakeAt: nextChange(track, rules),
      };
    },
  };
}

const toMs = (clock) => Date.parse(`1970-01-01T${clock.replace(',', '.')}Z`);

/** A SubRip file's cues, with their times in milliseconds. */
export const cuesOf = (file) =>
  file
    .split(/\n\n+/)
    .filter((cue) => cue.trim())
    .map((cue) => {
      const [, times, ...rows] = cue.trimEnd().split('\n');
      const [start, end] = times.split(' --> ').map(toMs);
      return { start, end, rows, text: rows.join(' ') };
    });

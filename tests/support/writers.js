// Writers of every kind, as timed changes to two files. Every word is unique, so that a test knows of
// each one on screen which line it is from, which place it holds there, and when it was written.

/** Mulberry32. */
export function seeded(seed) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (min, max) => min + Math.floor(next() * (max - min + 1));
  return { between, chance: (share) => next() < share, pick: (items) => items[between(0, items.length - 1)] };
}

export const wordsIn = (text) => text.toLowerCase().match(/[a-z0-9]+/g) ?? [];

/** `spellings` maps each word to `{ slot, writtenAt }`. A slot is one spoken word, however it is spelled. */
export function createWriter(random, lang, spellings) {
  const changes = [];
  const files = { current: null, history: null };
  const lines = [];
  let ms = 1000;

  function spell(slot, signs = 'bcdfglmnprstaeiou') {
    slot.word = Array.from({ length: 8 }, () => random.pick(signs)).join('');
    spellings.set(slot.word, { slot });
  }

  function write(kind, content) {
    files[kind] = content;
    changes.push({ ms, lang, kind, content });
    for (const word of wordsIn(content ?? '')) {
      const spelling = spellings.get(word);
      spelling.writtenAt ??= ms;
      spelling.slot.writtenAt ??= ms;
    }
  }

  return {
    changes,
    files,
    lines,
    write,
    now: () => ms,
    append: (content) => write('history', (files.history ?? '') + content),
    pause(min, max = min) {
      ms += random.between(min, max);
    },
    newLine() {
      const line = { lang, slots: [] };
      lines.push(line);
      return line;
    },
    grow(line, count = random.between(1, 2)) {
      for (let added = 0; added < count; added++) {
        line.slots.push({ line, index: line.slots.length });
        spell(line.slots.at(-1));
      }
    },
    /** Spells one of the line's last words otherwise. */
    reword: (line, within = 4) => spell(random.pick(line.slots.slice(-within))),
    /** Writes the line in figures, so that it shares no word with its draft. Its last words may become one. */
    inFigures(line) {
      line.inFigures = true;
      line.slots.splice(random.between(3, line.slots.length));
      for (const slot of line.slots) spell(slot, '0123456789');
    },
  };
}

const draftOf = ({ slots }) => slots.map(({ word }) => word).join(' ');
export const finalOf = (line) => `${draftOf(line).replace(/^./, (letter) => letter.toUpperCase())}.`;

/** Now and then, long enough for a silence. */
const betweenLines = (random, writer) =>
  random.chance(0.25) ? writer.pause(4500, 6000) : writer.pause(400, 1200);

function speak(random, writer, line, text = () => draftOf(line), rewords = 0.3) {
  for (let steps = random.between(4, 7); steps > 0; steps--) {
    if (line.slots.length >= 6 && random.chance(rewords)) writer.reword(line);
    writer.grow(line);
    writer.write('current', text());
    writer.pause(300, 600);
  }
}

function twoFiles(
  random,
  writer,
  { order, cap = Number.POSITIVE_INFINITY, edits = false, figures = 0, count: total = 9 },
) {
  let finals = [];
  let ending = '\n';
  const save = () =>
    writer.write(
      'history',
      finals
        .slice(-cap)
        .map((line) => finalOf(line) + ending)
        .join(''),
    );
  let next;
  for (let count = 0; count < total; count++) {
    const line = next ?? writer.newLine();
    next = undefined;
    speak(random, writer, line);
    if (random.chance(0.6)) writer.reword(line, line.slots.length);
    if (random.chance(0.3)) writer.grow(line, 1);
    if (count > 0 && figures > 0 && random.chance(figures)) writer.inFigures(line);
    finals.push(line);
    // Until a history has grown, nothing says that a replaced line is on its way there.
    const how = order ?? random.pick(['before', 'after', 'stays', ...(count > 0 ? ['nextFirst'] : [])]);
    if (how === 'nextFirst' && count > 0) {
      next = writer.newLine();
      writer.grow(next);
      writer.write('current', draftOf(next));
    } else if (how === 'before' || how === 'late') writer.write('current', '');
    Object.assign(line, { late: how === 'late' && count > 0, leftAt: writer.now() });
    if (line.late) writer.pause(500, 950);
    if (how !== 'after' && how !== 'stays') writer.pause(0, 150);
    save();
    line.joinedAt = writer.now();
    writer.pause(0, 150);
    if (how === 'after') writer.write('current', '');
    if (next) writer.pause(300);
    else betweenLines(random, writer);
    if (!edits || next || finals.length < 4 || !random.chance(0.5)) continue;
    writer.pause(1500);
    ending = '\r\n';
    const edited = random.pick(finals);
    if (random.chance(0.5)) writer.reword(edited, edited.slots.length);
    else finals = finals.filter((each) => each !== edited);
    save();
    writer.pause(2000);
  }
}

/** Two or three drafts at a time, which merge and split as they are reworded. */
function severalDrafts(random, writer) {
  const open = [];
  const text = () => open.map(draftOf).join('\n');
  for (let count = 0; count < 9; count++) {
    open.push(writer.newLine());
    if (open.length > 1 && random.chance(0.5)) writer.reword(open[0]);
    speak(random, writer, open.at(-1), text);
    if (count > 0 && open.length > 1 && random.chance(0.3)) {
      for (const line of open) line.merged = true;
      writer.write('current', open.map(draftOf).join(' '));
      writer.pause(400);
      writer.write('current', text());
      writer.pause(400);
    }
    while (open.length > (count === 0 || count === 8 ? 0 : random.between(1, 2))) {
      Object.assign(open[0], { leftAt: writer.now(), joinedAt: writer.now() });
      writer.append(`${finalOf(open.shift())}\n`);
      writer.pause(0, 100);
      writer.write('current', text());
      writer.pause(200, 400);
    }
  }
}

function currentOnly(random, writer) {
  for (let count = 0; count < 9; count++) {
    const line = writer.newLine();
    speak(random, writer, line, undefined, 0.2);
    writer.write('current', finalOf(line));
    writer.pause(1200);
    if (random.chance(0.5)) writer.write('current', '');
    betweenLines(random, writer);
  }
}

function window(random, writer) {
  const line = writer.newLine();
  line.endless = true;
  for (let count = 0; count < 9; count++) {
    speak(random, writer, line, () => draftOf({ slots: line.slots.slice(-14) }), 0);
    if (random.chance(0.3)) writer.pause(4500);
  }
}

function historyOnly(random, writer, { cap = Number.POSITIVE_INFINITY, endless = false } = {}) {
  for (let count = 0; count < 14; count++) {
    const line = Object.assign(writer.newLine(), { endless });
    writer.grow(line, random.between(1, endless ? 70 : 9));
    const finals = writer.lines.slice(-cap).map(finalOf);
    writer.write('history', endless ? finals.join(' ') : `${finals.join('\n')}\n`);
    writer.pause(1200);
    betweenLines(random, writer);
  }
}

function rehearsed(random, writer) {
  twoFiles(random, writer, { order: 'after' });
  writer.pause(1500);
  const content = random.pick(['', null]);
  for (const kind of ['current', 'history']) writer.write(kind, content);
  writer.pause(3000);
  twoFiles(random, writer, { order: 'after' });
}

/** The rehearsal stops in the middle of a sentence, which stays in the current file until the show begins. */
function leftOverDraft(random, writer) {
  twoFiles(random, writer, { order: 'after', count: 2 });
  speak(random, writer, Object.assign(writer.newLine(), { abandoned: true }));
  writer.pause(5000, 12_000);
  twoFiles(random, writer, { count: 6 });
}

export const WRITERS = {
  'two files, in any order': (random, writer) => twoFiles(random, writer, {}),
  'two files, the draft staying in its file': (random, writer) =>
    twoFiles(random, writer, { order: 'stays' }),
  'two files, the next draft first': (random, writer) => twoFiles(random, writer, { order: 'nextFirst' }),
  'two files, finals in figures': (random, writer) => twoFiles(random, writer, { figures: 0.6 }),
  'two files, late finals': (random, writer) => twoFiles(random, writer, { order: 'late', figures: 0.3 }),
  'two files, a draft left over from a rehearsal': leftOverDraft,
  'two files, several drafts': severalDrafts,
  'two files, a capped history': (random, writer) =>
    twoFiles(random, writer, { cap: random.pick([1, 2, 5]) }),
  'two files, edited by a person': (random, writer) => twoFiles(random, writer, { edits: true }),
  'two files, emptied after a rehearsal': rehearsed,
  'a current file only': currentOnly,
  'a window': window,
  'a history only': historyOnly,
  'a history with no line end': (random, writer) => historyOnly(random, writer, { endless: true }),
  'a capped history only': (random, writer) => historyOnly(random, writer, { cap: random.pick([1, 3]) }),
};

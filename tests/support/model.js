// Every kind of writer, against clears, silences, delays, masks, language switches and reloads. The
// model knows what was said and when, and checks each frame against the six invariants.
import { expect, test } from 'vitest';
import { FAKE_SETUPS, startShow, wait } from './fake-show.js';
import { createWriter, finalOf, seeded, WRITERS, wordsIn } from './writers.js';

/** Three in a row have a show that is left alone, and two that are not. */
const FIRST_SEEDS = 3;
const SEEDS = Number(process.env.SURTITRE_SEEDS ?? 200);

function script(seed, write) {
  const random = seeded(seed);
  const spellings = new Map();
  const writers = ['en', 'fr'].map((lang) => createWriter(random, lang, spellings));
  for (const writer of writers) write(random, writer);
  const end = Math.max(...writers.map((writer) => writer.now()));
  const acts = [];
  // One show in three is left alone.
  for (let ms = 8000; ms < end && seed % 3 > 0; ms += random.between(5000, 12_000))
    acts.push({ ms, act: random.pick(['clear', 'clear', 'switch', 'reload']) });
  const [first, second] = writers[0].lines.slice(2).map(({ slots }) => slots.map(({ word }) => word));
  const rules = {
    lineClamp: 50,
    extras: { clearAfter: seed % 3 > 0 ? random.pick([0, 3]) : 0 },
    show: { delay: seed % 3 > 0 ? random.pick([0, 0, 4]) : 0, masked: [random.pick([...spellings.keys()])] },
  };
  if (second) rules.show.masked.push(`${first.at(-1)}. ${second[0]}`);
  return { spellings, writers, acts, rules, end };
}

async function play(setup, { writers, acts, rules, end }) {
  const show = startShow(setup);
  await show.store(rules);
  const zero = performance.now();
  const now = () => performance.now() - zero;
  show.open();
  // Only a dock that follows the text knows of a draft that is in neither file, or that figures have replaced.
  if (writers[0].lines.some(({ late, inFigures }) => late || inFigures)) show.openDesk();
  for (const { ms, kind, content, lang } of writers.flatMap(({ changes }) => changes))
    setTimeout(() => show.write(kind, content, lang), ms);
  let currentLang = 'en';
  for (const each of acts) {
    await wait(Math.max(0, each.ms - now()));
    each.from = now();
    if (each.act === 'clear') {
      const cleared = await show.press();
      Object.assign(each, { readAt: now(), awaited: cleared.awaited ?? {} });
      await show.store({ show: { cleared } });
    } else if (each.act === 'switch') {
      currentLang = currentLang === 'en' ? 'fr' : 'en';
      await show.store({ currentLang });
    } else await show.reload();
    Object.assign(each, { to: now(), frame: show.frames.length, lang: currentLang });
  }
  await wait(end - now() + 6000);
  const frames = show.frames.map((frame, index) => ({ ...frame, index, ms: frame.ms - zero }));
  return { frames, transcript: show.transcript && (await show.transcript()) };
}

/** The invariants that a show broke, each with its first example. */
export async function breaches(setup, write, seed) {
  const plan = script(seed, write);
  const { spellings, writers, acts, rules } = plan;
  const { frames, transcript } = await play(setup, plan);
  const found = {};
  const breach = (name, what) => {
    found[name] ??= `seed ${seed}: ${what}`;
  };
  const delayMs = rules.show.delay * 1000;
  const clears = acts.filter(({ act }) => act === 'clear');
  const [maskedWord, maskedPhrase] = rules.show.masked;
  const maskedSlots = rules.show.masked.flatMap(wordsIn).map((word) => spellings.get(word).slot);
  /** A line that its writer merges into a cleared one is part of that line, and may be hidden with it. */
  const begunAfter = (line, clear) => line.slots[0].writtenAt > clear.readAt && !line.merged;
  const linesOf = ({ lang }) => writers[lang === 'en' ? 0 : 1].lines;
  /** Whether a page was following a line's language by `ms`. Only the server follows them all, all the time. */
  function wasFollowed({ lang }, ms) {
    const switches = acts.filter(({ act, from }) => act === 'switch' && from < ms);
    const { lang: onAir = 'en', to = 0 } = switches.at(-1) ?? {};
    return setup.pushed || (lang === onAir && to + setup.pace < ms);
  }
  /** A line that is in neither file can only be cleared by a dock that saw it leave. */
  function covers(clear, { writtenAt, line }) {
    const [previous] = linesOf(line).slice(linesOf(line).indexOf(line) - 1);
    const isInNoFile = (each) => each.leftAt < clear.readAt && each.joinedAt > clear.from;
    // Only its order says which line a final in figures is, so the one before must be known too.
    if (line.inFigures && isInNoFile(previous) && !wasFollowed(line, clear.from)) return false;
    const isKnown =
      setup.pushed ||
      !isInNoFile(line) ||
      (line.late && wasFollowed(line, line.leftAt) && writtenAt < line.leftAt - setup.pace);
    return writtenAt < clear.from && isKnown;
  }
  /** Until a page has seen a draft join, it cannot wait for a final, nor tell it from the next draft's. */
  function isUnaware(line) {
    const joining = linesOf(line).filter(({ leftAt }) => leftAt !== undefined);
    const lastThree = joining.slice(0, joining.indexOf(line) + 1).slice(-3);
    return lastThree.some((each) => !wasFollowed(each, each.leftAt));
  }
  const lastSeen = new Map();
  const everShown = new Set();
  /** Whether a line had been left alone for as long as a silence takes, when it left the screen after `ms`. */
  function hasFallenSilent(line, lastMs) {
    const leftAt = frames.find(({ ms }) => ms > lastMs)?.ms - delayMs;
    const written = [...spellings.values()].filter(({ slot }) => slot.line.lang === line.lang);
    const silenceMs = rules.extras.clearAfter * 1000 - setup.pace;
    return (
      silenceMs > 0 &&
      !written.some(({ writtenAt }) => writtenAt > leftAt - silenceMs && writtenAt < leftAt - setup.settleMs)
    );
  }

  for (const frame of frames) {
    const at = `${Math.round(frame.ms)} ms, ${JSON.stringify(frame.lines.slice(-3))}`;
    // The start of a very long line is cut in the middle of a word.
    const words = frame.lines.flatMap(wordsIn).filter((word) => word.length === 8);
    const slots = words.map((word) => spellings.get(word).slot);
    const twice = slots.filter((slot, index) => slots.indexOf(slot) < index).map(({ line }) => line);
    if (
      twice.some((line) => !(line.inFigures && isUnaware(line))) ||
      new Set(frame.ids).size < frame.ids.length
    )
      breach('once', at);
    for (const [index, slot] of slots.entries()) {
      everShown.add(slot);
      const isCleared = clears.some((clear) => clear.frame <= frame.index && covers(clear, slot));
      if (isCleared) breach('cleared', `${words[index]} at ${at}`);
      if (frame.ms < spellings.get(words[index]).writtenAt + delayMs)
        breach('held', `${words[index]} at ${at}`);
    }
    const text = frame.lines.join(' ').toLowerCase();
    if (text.includes(maskedWord) || (maskedPhrase && text.includes(maskedPhrase))) breach('masked', at);

    for (const line of new Set(slots.map((slot) => slot.line))) {
      const isNew = clears.every((clear) => clear.from > frame.ms || begunAfter(line, clear));
      const skipped = line.slots.slice(0, slots.find((slot) => slot.line === line).index);
      if (isNew && !line.endless && skipped.some((slot) => !maskedSlots.includes(slot))) breach('whole', at);
      const last = lastSeen.get(line);
      const isExcused = () =>
        isUnaware(line) ||
        (line.late && last?.count < 4) ||
        hasFallenSilent(line, last?.ms) ||
        maskedSlots.includes(line.slots[0]) ||
        acts.some((act) => act.to >= last?.ms && act.from <= frame.ms);
      if (last && last.index < frame.index - 1 && !isExcused()) breach('once', `a blink before ${at}`);
      lastSeen.set(line, { ...frame, count: slots.filter((slot) => slot.line === line).length });
    }
  }

  /** A clear takes the next lines, within 3 s, of a language that had as many still to translate. */
  function isClearedTranslation(slot) {
    const starts = linesOf(slot.line).flatMap((each) => (each.endless ? each.slots : each.slots[0]));
    return clears.some(({ readAt, to, awaited }) => {
      const times = [...new Set(starts.map(({ writtenAt }) => writtenAt).filter((time) => time > readAt))];
      return (
        times.slice(0, awaited[slot.line.lang] ?? 0).includes(slot.writtenAt) && slot.writtenAt < to + 3000
      );
    });
  }

  // Nothing is swallowed: a line begun after a clear, in the language on air, does show.
  for (const line of writers.flatMap(({ lines }) => lines)) {
    const parts = line.endless ? line.slots.map((slot) => [slot]) : [line.slots];
    for (const slots of parts) {
      const [from, to] = [slots[0].writtenAt, slots.at(-1).writtenAt + delayMs + 1500];
      const before = acts.filter((act) => act.from < to);
      const undisturbed = before.every((act) => (act.act === 'clear' ? act.readAt : act.to + 500) < from);
      const onAir = (before.at(-1)?.lang ?? 'en') === line.lang;
      const missing = slots.find((slot) => !everShown.has(slot) && !maskedSlots.includes(slot));
      if (
        undisturbed &&
        onAir &&
        missing &&
        !isClearedTranslation(slots[0]) &&
        !((line.merged || isUnaware(line)) && clears.length > 0)
      )
        breach('whole', `${missing.word}, written at ${missing.writtenAt} ms, never showed`);
    }
  }

  if (transcript) {
    const { lines } = writers[0];
    const said = lines
      .filter(({ slots, abandoned }) => slots[0].writtenAt !== undefined && !abandoned)
      .map(finalOf);
    const hidden = (text) =>
      rules.show.masked.reduceRight(
        (all, entry) =>
          all.replace(new RegExp(entry.replace(' ', '\\s'), 'i'), (each) => each.replace(/\S/g, '*')),
        text,
      );
    const bare = (text) =>
      lines[0].endless
        ? text
            .toLowerCase()
            .replace(/[\s.]+/g, ' ')
            .trim()
        : text.toLowerCase().replaceAll('.', '');
    const [expected, got] = [hidden(said.join('\n')), transcript.join('\n')].map(bare);
    if (got !== expected) breach('transcript', `\n${got}\ninstead of\n${expected}`);
  }
  return found;
}

/** Each set-up has a test file of its own, so that they run side by side. */
export function testEveryWriter(setupName) {
  for (const [name, write] of Object.entries(WRITERS)) {
    async function expectNoBreach(first, last) {
      for (let seed = first; seed <= last; seed++)
        expect.soft(await breaches(FAKE_SETUPS[setupName], write, seed)).toEqual({});
    }
    test(`${name}: the first seeds`, () => expectNoBreach(1, FIRST_SEEDS));
    test(`${name}: the other seeds`, { tags: 'long' }, () => expectNoBreach(FIRST_SEEDS + 1, SEEDS));
  }
}

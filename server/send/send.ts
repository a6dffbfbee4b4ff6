// `surtitre send`: passes the standard input to a running server.
import { randomUUID } from 'node:crypto';
import { lookup } from 'node:dns/promises';
import { NoAnswer, Refusal } from '../../shared/base/failure';
import { LIMITS } from '../../shared/base/limits';
import { observe } from '../../shared/base/observable';
import { createLineSender, type SentLine } from '../../shared/link/api/line-sender';
import { createServerClient } from '../../shared/link/api/server-client';
import { wrap } from '../../shared/text/language/wrap';
import type { SendOptions } from '../cli/options';
import { createPipe, type PipedLine } from './pipe';

function warn(text: string) {
  console.error(`Surtitre : ${text}`);
}

/** Returns a function that posts a line, and rejects if it should be tried again. A lasting fault ends the process. */
function createPoster({ server, token }: SendOptions) {
  const client = createServerClient(server, token);
  let lastCause = '';

  function quit(cause: string): never {
    warn(cause);
    process.exit(1);
  }

  function describeOrQuit(error: unknown): string {
    if (error instanceof Refusal && error.status === 403) quit(error.message);
    if (error instanceof Refusal && error.status !== 404 && error.status !== 405) return error.message;
    if (error instanceof NoAnswer)
      return `${server} ne répond pas. Vérifiez l’adresse, ou lancez le serveur.`;
    return quit(`${server} n’est pas un serveur Surtitre.`);
  }

  /** With no line, it only checks the address and the token. */
  return async (line?: SentLine) => {
    try {
      const answer = await (line ? client.postLine(line) : client.checkAccess());
      if (answer?.success !== true) throw new Refusal(404, '');
      if (lastCause) warn('le texte passe.');
      lastCause = '';
    } catch (error) {
      const cause = describeOrQuit(error);
      if (cause !== lastCause) warn(`${cause} Le texte attend.`);
      lastCause = cause;
      throw error;
    }
  };
}

/** Gives each line its id, which its drafts share. */
function createIdGiver({ page, lang: defaultLang }: SendOptions, send: (line: SentLine) => void) {
  const drafts = new Map<string | undefined, SentLine>();

  function sendWithId({ text, final, lang = defaultLang }: PipedLine) {
    const draft = drafts.get(lang);
    const isSameDraft = !final && draft?.text === text;
    const isBlankStart = !draft && text.trim() === '';
    if (isSameDraft || isBlankStart) return;
    const line = { surtitreId: draft?.surtitreId ?? randomUUID(), page, lang, text, final };
    if (final) drafts.delete(lang);
    else drafts.set(lang, line);
    send(line);
  }

  return {
    /** The server refuses a very long text, so a final is sent in parts, and a draft as its last part. */
    add({ text, ...line }: PipedLine) {
      const parts = text.length > LIMITS.lineLength ? wrap(text, LIMITS.lineLength) : [text];
      for (const part of line.final ? parts : parts.slice(-1)) sendWithId({ ...line, text: part });
    },
    endDrafts() {
      for (const draft of [...drafts.values()]) sendWithId({ ...draft, final: true });
    },
  };
}

/** Starts passing the text on. The function that it returns resolves once the server has all that was read. */
export async function startSending(options: SendOptions) {
  const { hostname } = new URL(options.server);
  await lookup(hostname.replace(/[[\]]/g, '')).catch(() => {
    throw new Error(`la machine « ${hostname} » est introuvable : vérifiez --server.`);
  });
  const post = createPoster(options);
  const sender = createLineSender(post);
  const idGiver = createIdGiver(options, sender.send);
  const skipCauses = new Set<string>();
  const pipe = createPipe({
    onLine: idGiver.add,
    onSkipped(cause) {
      if (!skipCauses.has(cause)) warn(`une ligne de JSON est ignorée : ${cause}.`);
      skipCauses.add(cause);
    },
  });
  await post().catch(() => {});
  // The sender only runs while it has a subscriber.
  sender.state.subscribe(() => {});
  process.stdin.on('data', pipe.write);
  process.on('exit', () => {
    const { length } = sender.state.get().waiting.filter(({ final }) => final);
    if (length > 0 && process.exitCode !== 1) warn(`lignes qui ne sont pas parties : ${length}.`);
  });

  function finish() {
    pipe.end();
    idGiver.endDrafts();
    return new Promise<void>((resolve) =>
      observe(sender.state, ({ waiting }) => {
        if (waiting.length === 0) resolve();
      }),
    );
  }

  process.stdin.on('end', finish);
  return finish;
}

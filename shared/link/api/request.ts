import { NoAnswer, Refusal } from '../../base/failure';
import { isRecord, type Json, nestsDeeper, parseJson } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { withTimeout } from '../../base/timeout';
import type { Call } from './calls';

export const UNREADABLE = 'la réponse de l’API est illisible';

export type CacheMode = 'no-store' | 'no-cache';
export type Token = () => string | undefined;

/** Makes calls against `base`, which ends with a slash. Failures reject with a French cause. */
export function createRequester(base: string, tokenOf?: Token, cache: CacheMode = 'no-store') {
  /** The answer, or `null` if it is a success that is no JSON object, as a bare `OK` to a write. */
  async function send({ method, path }: Call, data?: Json, revision?: number): Promise<Json | null> {
    const url = base + path.slice(1).replace(':name', () => encodeURIComponent(String(data?.name)));
    // A read carries no header of ours: any would cost a preflight.
    const headers: Record<string, string> = {};
    if (method === 'POST') headers['Content-Type'] = 'application/json';
    const token = tokenOf?.();
    if (method !== 'GET' && token) headers.Authorization = `Bearer ${token}`;
    if (revision !== undefined) headers['If-Match'] = `"${revision}"`;
    const body = method === 'POST' ? JSON.stringify(data) : undefined;

    const { response, text } = await withTimeout(async (signal) => {
      const options = { method, headers, body, signal, cache };
      const response = await fetch(url, options);
      return { response, text: await response.text() };
    }).catch(() => {
      throw new NoAnswer('l’API ne répond pas');
    });

    const answer = parseJson(text);
    if (nestsDeeper(answer, LIMITS.jsonDepth)) throw new Error(UNREADABLE);
    if (isRecord(answer) && (answer.error || answer.error === '')) {
      const { error } = answer;
      throw new Refusal(response.status, typeof error === 'string' ? error : JSON.stringify(error));
    }
    // A proxy turns a write down with a page of its own. To a read, only an `error` field means anything.
    if (!response.ok && method !== 'GET')
      throw new Refusal(response.status, `l’API répond ${response.status}`);
    if (!response.ok) throw new Error(`l’API répond ${response.status}`);
    if (isRecord(answer)) return answer;
    if (text.trimStart().startsWith('<')) throw new Error('l’API répond par une page web');
    if (answer === undefined && !/^[\p{L} .!-]{0,80}$/u.test(text.trim())) throw new Error(UNREADABLE);
    return null;
  }

  async function read(call: Call, data?: Json): Promise<Json> {
    const answer = await send(call, data);
    if (!answer) throw new Error(UNREADABLE);
    return answer;
  }

  return { send, read };
}

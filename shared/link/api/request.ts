import { NoAnswer, Refusal } from '../../base/failure';
import { isRecord, type Json, nestsDeeper, parseJson } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { withTimeout } from '../../base/timeout';
import type { Call } from './calls';

export const UNREADABLE = 'la réponse de l’API est illisible';

export type CacheMode = 'no-store' | 'no-cache';
export type GetToken = () => string | undefined;

/** A few plain words, such as `OK` or `Saved!`, or nothing at all. */
const ACKNOWLEDGEMENT = /^[\p{L} .!-]{0,80}$/u;

function buildHeaders(method: Call['method'], token?: string, revision?: number) {
  // A read carries no header of ours, because any would cost a preflight.
  const headers: Record<string, string> = {};
  if (method === 'POST') headers['Content-Type'] = 'application/json';
  if (method !== 'GET' && token) headers.Authorization = `Bearer ${token}`;
  if (revision !== undefined) headers['If-Match'] = `"${revision}"`;
  return headers;
}

/** Returns the JSON object, or `null` for a success that has none, such as a bare `OK`. Throws on a failure. */
function parseAnswer(method: Call['method'], { ok, status }: Response, text: string): Json | null {
  const answer = parseJson(text);
  if (nestsDeeper(answer, LIMITS.jsonDepth)) throw new Error(UNREADABLE);
  if (isRecord(answer) && (answer.error || answer.error === '')) {
    const { error } = answer;
    throw new Refusal(status, typeof error === 'string' ? error : JSON.stringify(error));
  }
  // A proxy refuses a write with a page of its own. A read only counts as refused if it has an `error` field.
  if (!ok && method !== 'GET') throw new Refusal(status, `l’API répond ${status}`);
  if (!ok) throw new Error(`l’API répond ${status}`);
  if (isRecord(answer)) return answer;
  if (text.trimStart().startsWith('<')) throw new Error('l’API répond par une page web');
  if (answer === undefined && !ACKNOWLEDGEMENT.test(text.trim())) throw new Error(UNREADABLE);
  return null;
}

/** Makes calls against `base`, which ends with a slash. Failures reject with a French cause. */
export function createRequester(base: string, getToken?: GetToken, cache: CacheMode = 'no-store') {
  async function send({ method, path }: Call, data?: Json, revision?: number): Promise<Json | null> {
    const url = base + path.slice(1).replace(':name', () => encodeURIComponent(String(data?.name)));
    const headers = buildHeaders(method, getToken?.(), revision);
    const body = method === 'POST' ? JSON.stringify(data) : undefined;
    const { response, text } = await withTimeout(async (signal) => {
      // Node's types have no `cache`, and would refuse it in a literal argument.
      const options = { method, headers, body, signal, cache };
      const response = await fetch(url, options);
      return { response, text: await response.text() };
    }).catch(() => {
      throw new NoAnswer('l’API ne répond pas');
    });
    return parseAnswer(method, response, text);
  }

  /** Like `send`, for a call whose answer must be a JSON object. */
  async function read(call: Call, data?: Json): Promise<Json> {
    const answer = await send(call, data);
    if (!answer) throw new Error(UNREADABLE);
    return answer;
  }

  return { send, read };
}

// What routes read from a request. Each function throws a `Refusal` that names what is wrong.
import { pipeline, type Readable } from 'node:stream';
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { Context, Hono } from 'hono';
import * as v from 'valibot';
import { Refusal } from '../../shared/base/failure';
import { isRecord, type Json, nestsDeeper, parseJson } from '../../shared/base/json';
import { LIMITS } from '../../shared/base/limits';
import { normalizeLanguageCode, type PageId } from '../../shared/base/pages';
import { language } from '../../shared/settings/schema';
import { decodeText } from '../../shared/text/files/decode';

export type App = Hono<{ Bindings: HttpBindings }>;
export type Request = Context<{ Bindings: HttpBindings }>;

export const SUCCESS = { success: true };

/** The body as text, in whatever encoding a Windows script sent it. It is refused as soon as it is too long. */
export function readBody(request: Request, limit: number): Promise<string> {
  const { incoming } = request.env;
  const refuseSize = () =>
    new Refusal(413, `Le corps de la requête dépasse la limite de ${limit / 1024} Kio.`);
  if (Number(incoming.headers['content-length']) > limit) throw refuseSize();
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limit) chunks.push(chunk);
      else reject(refuseSize());
    });
    incoming.on('error', () => reject(new Refusal(400, 'La requête a été interrompue.')));
    incoming.on('end', () => resolve(decodeText(Buffer.concat(chunks))));
  });
}

export function parseObject(text: string): Json {
  const value = parseJson(text);
  if (value === undefined) throw new Refusal(400, 'Le corps de la requête n’est pas du JSON valide.');
  if (!isRecord(value)) throw new Refusal(400, 'Le corps de la requête doit être un objet JSON.');
  if (nestsDeeper(value, LIMITS.jsonDepth)) {
    throw new Refusal(400, `Le JSON est imbriqué sur plus de ${LIMITS.jsonDepth} niveaux.`);
  }
  return value;
}

export async function readObject(request: Request): Promise<Json> {
  return parseObject(await readBody(request, LIMITS.settingsBytes));
}

export function readTextField(body: Json, name: string): string {
  const value = body[name];
  if (typeof value !== 'string') throw new Refusal(400, `Le champ « ${name} » doit être un texte.`);
  return value;
}

export function toPage(text: string | undefined = '1'): PageId {
  if (text !== '1' && text !== '2')
    throw new Refusal(400, `La page « ${text} » n’existe pas : choisissez 1 ou 2.`);
  return text === '1' ? 1 : 2;
}

export function toLanguage(text: string): string {
  if (!v.is(language, text))
    throw new Refusal(400, `« ${text} » n’est pas un code de langue, comme fr ou en.`);
  return normalizeLanguageCode(text);
}

/** Answers with a body that is read only as fast as the client takes it. */
export function answerStream(
  request: Request,
  headers: Record<string, string>,
  open: () => Readable,
): Response {
  if (request.req.method === 'HEAD') return request.body(null, 200, headers);
  const { outgoing } = request.env;
  for (const [name, value] of Object.entries(headers)) outgoing.setHeader(name, value);
  pipeline(open(), outgoing, () => {});
  return RESPONSE_ALREADY_SENT;
}

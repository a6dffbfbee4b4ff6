// A body that is to go on air. Scripts send it in several wrappings, whatever their header says, and
// no wrapping may ever show.
import { Refusal } from '../../shared/failure';
import { isRecord, type Json, parseJson } from '../../shared/json';
import { LIMITS } from '../../shared/limits';
import { type Request, readBody, textField, toObject } from './request';

/** JSON, even broken. `{Musique}` is a subtitle. */
const JSON_START = /^\s*\{\s*"[^"]*"\s*:/;
/** What cmd.exe and PowerShell leave of `-d '{"text":"Hallo"}'`, and Python's `str()` of a dict. */
const MISQUOTED = /^\s*'?\{\s*\\?["']?(?:text|final|message)\\?["']?\s*:/;
/** `curl -d text=Hallo`, or Python's `data={…}`. */
const FORM = /^(?:\w+=[^&\s]*&)*(?:text|message)=/;
const FORM_FLAGS: Json = { true: true, 1: true, false: false, 0: false };

function fieldsOf(body: string, type: string): Json | null {
  if (JSON_START.test(body) || isRecord(parseJson(body))) return toObject(body);
  if (MISQUOTED.test(body)) {
    throw new Refusal(
      400,
      'Ce JSON a perdu ses guillemets. Dans cmd.exe, écrivez -d "{\\"text\\":\\"Bonjour\\"}", ou envoyez le texte seul.',
    );
  }
  if (/multipart/i.test(type))
    throw new Refusal(415, 'Un formulaire multipart n’est pas lu : envoyez le texte seul, ou du JSON.');
  if (!/urlencoded/i.test(type) || !FORM.test(body)) return null;
  const { final, ...form } = Object.fromEntries(new URLSearchParams(body));
  return { ...form, final: final && (FORM_FLAGS[final.toLowerCase()] ?? final) };
}

/** The body of `POST /text`. */
export async function readPostedText(request: Request): Promise<{ text: string; final: boolean }> {
  const body = await readBody(request, LIMITS.postedTextBytes);
  const type = request.req.header('Content-Type') ?? '';
  const fields = fieldsOf(body, type) ?? (/json/i.test(type) ? toObject(body) : { text: body });
  const { final = true } = fields;
  if (typeof final !== 'boolean') throw new Refusal(400, 'Le champ « final » doit valoir true ou false.');
  return { text: textField(fields, 'text'), final };
}

/** The body of `/control/…/message`. A plain text is taken whatever its header says. */
export async function readMessage(request: Request): Promise<string> {
  const body = await readBody(request, LIMITS.postedTextBytes);
  const fields = fieldsOf(body, request.req.header('Content-Type') ?? '');
  if (!fields) return body;
  if (Object.keys(fields).length === 0) return '';
  return textField(fields, 'message' in fields ? 'message' : 'text');
}

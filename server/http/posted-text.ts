// Reads a text that is posted to go on air. Scripts send it as JSON, as a form or plain, whatever their
// header says, and the JSON or the form around it must never show.
import { Refusal } from '../../shared/base/failure';
import { isRecord, type Json, parseJson } from '../../shared/base/json';
import { LIMITS } from '../../shared/base/limits';
import { decodeText } from '../../shared/text/files/decode';
import { parseObject, type Request, readBody, readTextField } from './request';

/** The start of a JSON object, even a broken one. `{Musique}` does not match: it is a subtitle. */
const JSON_START = /^\s*\{\s*"[^"]*"\s*:/;
/** What cmd.exe and PowerShell leave of `-d '{"text":"Hallo"}'`, and Python's `str()` of a dict. */
const MISQUOTED = /^\s*'?\{\s*\\?["']?(?:text|final|message)\\?["']?\s*:/;
const JSON_LIST = /^\s*\[\s*["{].*["}]\s*\]\s*$/s;
/** `curl -d text=Hallo`, or Python's `data={…}`. A near miss such as `msg=Hallo` is refused as a form. */
const FORM = /^(?:\w+=[^&\s]*&)*(?:texte?|message|msg)=/;
/** `curl --data-urlencode 'Bonjour à tous'`. */
const ENCODED = /^(?=.*(?:%[\da-f]{2}|[a-z]{2}\+[a-z]))[\w.~+%-]+$/i;
const FORM_FLAGS: Json = { true: true, 1: true, false: false, 0: false };

/** Turns `true`, `1`, `false` and `0` into booleans. Anything else is left as it is, and refused later. */
const toFlag = (text: string | undefined) => text && (FORM_FLAGS[text.toLowerCase()] ?? text);

/** The bytes may be Windows-1252. A space is added while they are decoded, so that a last `%E9` is not taken for cut UTF-8. */
const decodeFormValue = (value: string) =>
  value
    .replaceAll('+', ' ')
    .replace(/(?:%[\da-f]{2})+/gi, (bytes) =>
      decodeText(Buffer.from(`${bytes.replaceAll('%', '')}20`, 'hex')).slice(0, -1),
    );

/** `text=R&D` is one field: people escape nothing. */
function parseForm(form: string): Json {
  const pairs = form.split(/&(?=\w+=)/).map((pair) => pair.split(/=(.*)/s, 2).map(decodeFormValue));
  const { final, ...fields } = Object.fromEntries(pairs);
  return { ...fields, final: toFlag(final) };
}

/** The fields of a body that is JSON or a form; `null` for a plain text. */
function parseFields(body: string, type: string): Json | null {
  const json = parseJson(body);
  if (typeof json === 'string' && /json/i.test(type)) return { text: json };
  if (JSON_START.test(body) || JSON_LIST.test(body) || isRecord(json)) return parseObject(body);
  if (MISQUOTED.test(body)) {
    throw new Refusal(
      400,
      'Ce JSON a perdu ses guillemets. Dans cmd.exe, écrivez -d "{\\"text\\":\\"Bonjour\\"}", ou envoyez le texte seul.',
    );
  }
  if (/multipart/i.test(type))
    throw new Refusal(415, 'Un formulaire multipart n’est pas lu : envoyez le texte seul, ou du JSON.');
  if (!/urlencoded/i.test(type)) return null;
  if (ENCODED.test(body)) return { text: decodeFormValue(body) };
  return FORM.test(body) ? parseForm(body) : null;
}

/** The request's fields. With no body, the text may be in the query. `isStrict` refuses a plain text sent as JSON. */
async function readFields(request: Request, { isStrict }: { isStrict: boolean }): Promise<Json> {
  const body = await readBody(request, LIMITS.postedTextBytes);
  const type = request.req.header('Content-Type') ?? '';
  const query = new URL(request.req.url).search.slice(1);
  if (body === '' && FORM.test(query)) return parseForm(query);
  const fields = parseFields(body, type);
  if (fields) return fields;
  return isStrict && /json/i.test(type) ? parseObject(body) : { text: body };
}

/** `POST /text`. The page, the language and `final` come from the query, else from the body. */
export async function readPostedText(request: Request) {
  const fields = await readFields(request, { isStrict: true });
  const { final: finalInBody = true } = fields;
  const final = toFlag(request.req.query('final')) ?? finalInBody;
  if (typeof final !== 'boolean') throw new Refusal(400, 'Le champ « final » doit valoir true ou false.');
  const readOption = (name: string) => request.req.query(name) ?? fields[name]?.toString();
  const line = { id: readOption('surtitreId')?.slice(0, 100), text: readTextField(fields, 'text'), final };
  return { line, page: readOption('page'), lang: readOption('lang') };
}

/** The body of `/control/…/message`. A plain text is taken whatever its header says. */
export async function readMessage(request: Request): Promise<string> {
  const fields = await readFields(request, { isStrict: false });
  if (Object.keys(fields).length === 0) return '';
  return readTextField(fields, 'message' in fields ? 'message' : 'text');
}

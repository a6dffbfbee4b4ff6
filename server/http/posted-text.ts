// A body that is to go on air. Scripts send it in several wrappings, whatever their header says, and
// no wrapping may ever show.
import { Refusal } from '../../shared/base/failure';
import { isRecord, type Json, parseJson } from '../../shared/base/json';
import { LIMITS } from '../../shared/base/limits';
import { decodeText } from '../../shared/text/files/decode';
import { type Request, readBody, textField, toObject } from './request';

/** JSON, even broken. `{Musique}` is a subtitle. */
const JSON_START = /^\s*\{\s*"[^"]*"\s*:/;
/** What cmd.exe and PowerShell leave of `-d '{"text":"Hallo"}'`, and Python's `str()` of a dict. */
const MISQUOTED = /^\s*'?\{\s*\\?["']?(?:text|final|message)\\?["']?\s*:/;
const JSON_LIST = /^\s*\[\s*["{].*["}]\s*\]\s*$/s;
/** `curl -d text=Hallo`, or Python's `data={…}`. A near miss is a form too, and is refused as one. */
const FORM = /^(?:\w+=[^&\s]*&)*(?:texte?|message|msg)=/;
/** `curl --data-urlencode 'Bonjour à tous'`. */
const ENCODED = /^(?=.*(?:%[\da-f]{2}|[a-z]{2}\+[a-z]))[\w.~+%-]+$/i;
const FORM_FLAGS: Json = { true: true, 1: true, false: false, 0: false };

/** Anything else is left as it is, and refused later. */
const toFlag = (text: string | undefined) => text && (FORM_FLAGS[text.toLowerCase()] ?? text);

/** Its bytes may be Windows-1252. */
const unescaped = (value: string) =>
  value
    .replaceAll('+', ' ')
    .replace(/(?:%[\da-f]{2})+/gi, (bytes) =>
      decodeText(Buffer.from(`${bytes.replaceAll('%', '')}20`, 'hex')).slice(0, -1),
    );

/** `text=R&D` is one field: people escape nothing. */
function formOf(form: string): Json {
  const pairs = form.split(/&(?=\w+=)/).map((pair) => pair.split(/=(.*)/s, 2).map(unescaped));
  const { final, ...fields } = Object.fromEntries(pairs);
  return { ...fields, final: toFlag(final) };
}

function fieldsOf(body: string, type: string): Json | null {
  const json = parseJson(body);
  if (typeof json === 'string' && /json/i.test(type)) return { text: json };
  if (JSON_START.test(body) || JSON_LIST.test(body) || isRecord(json)) return toObject(body);
  if (MISQUOTED.test(body)) {
    throw new Refusal(
      400,
      'Ce JSON a perdu ses guillemets. Dans cmd.exe, écrivez -d "{\\"text\\":\\"Bonjour\\"}", ou envoyez le texte seul.',
    );
  }
  if (/multipart/i.test(type))
    throw new Refusal(415, 'Un formulaire multipart n’est pas lu : envoyez le texte seul, ou du JSON.');
  if (!/urlencoded/i.test(type)) return null;
  if (ENCODED.test(body)) return { text: unescaped(body) };
  return FORM.test(body) ? formOf(body) : null;
}

/** The request's fields. With no body, the text may be in the query. */
async function readFields(request: Request, strictJson: boolean): Promise<Json> {
  const body = await readBody(request, LIMITS.postedTextBytes);
  const type = request.req.header('Content-Type') ?? '';
  const query = new URL(request.req.url).search.slice(1);
  if (body === '' && FORM.test(query)) return formOf(query);
  return fieldsOf(body, type) ?? (strictJson && /json/i.test(type) ? toObject(body) : { text: body });
}

/** `POST /text`. The page, the language and `final` come from the query, else from the body. */
export async function readPostedText(request: Request) {
  const fields = await readFields(request, true);
  const { final: inBody = true } = fields;
  const final = toFlag(request.req.query('final')) ?? inBody;
  if (typeof final !== 'boolean') throw new Refusal(400, 'Le champ « final » doit valoir true ou false.');
  const named = (name: string) => request.req.query(name) ?? fields[name]?.toString();
  const line = { id: named('surtitreId')?.slice(0, 100), text: textField(fields, 'text'), final };
  return { line, page: named('page'), lang: named('lang') };
}

/** The body of `/control/…/message`. A plain text is taken whatever its header says. */
export async function readMessage(request: Request): Promise<string> {
  const fields = await readFields(request, false);
  if (Object.keys(fields).length === 0) return '';
  return textField(fields, 'message' in fields ? 'message' : 'text');
}

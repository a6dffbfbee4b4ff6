import { resolve } from 'node:path';
import { type ParseArgsConfig, parseArgs } from 'node:util';
import envPaths from 'env-paths';
import * as v from 'valibot';
import { language } from '../../shared/settings/schema';

export const HELP = `Surtitre : sous-titres traduits en direct, pour OBS et vMix.

Utilisation : surtitre [options]

  --port N          port d’écoute (4580)
  --host ADRESSE    adresse d’écoute (127.0.0.1) ; 0.0.0.0 ouvre le serveur au réseau
  --texts DOSSIER   dossier des fichiers de sous-titres (sinon celui que donne
                    « texts » dans config.js, sinon texts, dans le dossier courant)
  --data DOSSIER    dossier des réglages, presets et transcriptions (celui de l’utilisateur)
  --demo            joue un discours d’exemple, sans toucher à vos fichiers de texte
  --token JETON     jeton exigé des autres machines pour écrire (sinon, il en est créé un)
  --no-token        laisse tout le réseau écrire sans jeton
  --allow-origin O  autorise les pages de cette origine à écrire ; peut être répété
  --audience-port N ouvre au réseau un port qui ne sert que les téléphones du public
  --max-readers N   téléphones servis en direct (2500) ; les autres le sont un peu plus tard
  --help            affiche cette aide
  --version         affiche la version

Pour passer au serveur ce qu’écrit un outil de reconnaissance vocale :

  outil | surtitre send [options]

  --page N          page 1 ou 2 (1)
  --lang CODE       langue du texte (celle de la page)
  --server ADRESSE  adresse du serveur (http://127.0.0.1:4580)
  --token JETON     son jeton, s’il est sur une autre machine`;

const FLAGS = {
  port: { type: 'string' },
  host: { type: 'string' },
  texts: { type: 'string' },
  data: { type: 'string' },
  demo: { type: 'boolean' },
  token: { type: 'string' },
  'no-token': { type: 'boolean' },
  'allow-origin': { type: 'string', multiple: true },
  'audience-port': { type: 'string' },
  'max-readers': { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

const SEND_FLAGS = {
  page: { type: 'string' },
  lang: { type: 'string' },
  server: { type: 'string' },
  token: FLAGS.token,
  help: FLAGS.help,
} as const;

export type SendOptions = ReturnType<typeof parseSendOptions>;
export type Options = ReturnType<typeof parseOptions>;

/** Node's own messages are English, so the arguments are checked here first. */
function checkArguments(args: string[], options: NonNullable<ParseArgsConfig['options']>) {
  const known = new Map<string, { type: string }>(Object.entries(options));
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === 'positional') throw new Error(`argument inattendu « ${token.value} » (voir --help).`);
    if (token.kind !== 'option') continue;
    const type = known.get(token.name)?.type;
    if (!type) throw new Error(`option inconnue « ${token.rawName} » (voir --help).`);
    if (type === 'boolean' && token.value !== undefined)
      throw new Error(`${token.rawName} ne prend pas de valeur.`);
    // In `--port --demo`, Node takes the second flag for the first one's value.
    const lacksValue = !token.value || (!token.inlineValue && token.value.startsWith('-'));
    if (type === 'string' && lacksValue) throw new Error(`${token.rawName} attend une valeur (voir --help).`);
  }
}

function toOrigin(text: string): string {
  // `null` is the origin of a `file://` page.
  if (text === 'null') return text;
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new Error(`--allow-origin attend une origine comme https://exemple.org, pas « ${text} ».`);
}

function toPort(flag: string, text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new Error(`${flag} attend un nombre de 0 à 65535, pas « ${text} ».`);
}

function toToken(text: string | undefined): string | undefined {
  if (text && !/^[!-~]+$/.test(text)) throw new Error('--token n’accepte ni espace ni caractère accentué.');
  return text;
}

/** The text folder, and what chose it. `start-server.cmd` gives a default of its own. */
export function chooseTextFolder(flag: string | undefined, config: string | undefined) {
  if (flag) return { path: resolve(flag), chosenBy: '--texts' };
  if (config) return { path: resolve(config), chosenBy: 'config.js' };
  return { path: resolve(process.env.SURTITRE_DEFAULT_TEXTS || 'texts'), chosenBy: 'défaut' };
}

export function parseOptions(args: string[]) {
  checkArguments(args, FLAGS);
  const { values } = parseArgs({ args, options: FLAGS });
  const audiencePort = values['audience-port'];
  const maxReaders = values['max-readers'] ?? '2500';
  if (!/^\d{1,6}$/.test(maxReaders))
    throw new Error(`--max-readers attend un nombre, pas « ${maxReaders} ».`);
  if (values.token && values['no-token']) throw new Error('--token et --no-token s’excluent.');
  return {
    port: toPort('--port', values.port ?? '4580'),
    audiencePort: audiencePort === undefined ? undefined : toPort('--audience-port', audiencePort),
    host: values.host ?? '127.0.0.1',
    texts: values.texts,
    data: resolve(values.data ?? envPaths('surtitre', { suffix: '' }).data),
    maxReaders: Number(maxReaders),
    demo: values.demo === true,
    token: toToken(values.token),
    openWrites: values['no-token'] === true,
    allowedOrigins: (values['allow-origin'] ?? []).map(toOrigin),
    help: values.help === true,
    version: values.version === true,
  };
}

/** `regie:4580` will do, and so will the dock's link, with its token. */
function toServerUrl(text: string): URL {
  const address = text.includes('://') ? text : `http://${text}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  throw new Error(`--server attend une adresse comme http://192.168.1.20:4580, pas « ${text} ».`);
}

export function parseSendOptions(args: string[]) {
  checkArguments(args, SEND_FLAGS);
  const { page = '1', lang, server, token, help } = parseArgs({ args, options: SEND_FLAGS }).values;
  if (page !== '1' && page !== '2') throw new Error(`--page attend 1 ou 2, pas « ${page} ».`);
  if (lang !== undefined && !v.is(language, lang))
    throw new Error(`--lang attend un code de langue, comme fr ou en, pas « ${lang} ».`);
  const { origin, pathname, searchParams } = toServerUrl(server ?? '127.0.0.1:4580');
  return {
    page: Number(page),
    lang,
    server: origin + pathname.replace(/(?:\/[^/]*\.html|\/)?$/, '/'),
    token: toToken(token ?? searchParams.get('token') ?? undefined),
    help: help === true,
  };
}

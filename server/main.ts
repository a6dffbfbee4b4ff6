import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { version } from '../package.json';
import { causeOf } from '../shared/failure';
import { isLoopback } from './access';
import { createApp } from './app';
import { banner } from './banner';
import { readConfig } from './config';
import { demoFolder, playDemo } from './demo';
import { makeFolder } from './make-folder';
import { HELP, type Options, parseOptions } from './options';
import { openData } from './storage/data';
import { systemCause } from './system-error';
import { createTextFolder } from './texts/folder';
import { startRecorder } from './transcript/recorder';

async function serve(options: Options) {
  const { host, port, demo, openWrites, allowedOrigins } = options;
  const pagesFolder = dirname(fileURLToPath(import.meta.url));
  const data = await openData(options.data);

  const textsPath = demo ? demoFolder() : options.texts;
  await makeFolder(textsPath).catch((error) => {
    throw new Error(`impossible de créer le dossier des textes « ${textsPath} » : ${systemCause(error)}.`);
  });
  const texts = createTextFolder(textsPath, readConfig(pagesFolder));
  const recorder = await startRecorder(join(demo ? textsPath : options.data, 'transcripts'), texts, data);

  const token = options.token ?? (isLoopback(host) || openWrites ? undefined : await data.keptToken());
  const server = createApp({
    pagesFolder,
    data,
    texts,
    recorder,
    access: { token, openWrites, allowedOrigins },
  });
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new Error(`impossible d’écouter sur ${host}:${port} : ${systemCause(error)}.`);
  });

  // From here on a show may be running, and no single fault is a reason to end it.
  process.on('uncaughtException', (error) => console.error('Erreur interne', error));
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

  const listening = (server.address() as AddressInfo).port;
  console.log(banner({ host, port: listening, token, demo, texts: textsPath, data: options.data }));
  if (demo) void playDemo(texts);
}

// Exiting, rather than dying of the signal, lets the demo's folder be removed.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(0));

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) console.log(HELP);
  else if (options.version) console.log(version);
  else await serve(options);
} catch (error) {
  console.error(`Surtitre : ${causeOf(error)}`);
  process.exit(1);
}

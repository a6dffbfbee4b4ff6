// The server's entry: reads the command line, then opens each part and joins them up.
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { version } from '../package.json';
import { describeError } from '../shared/base/failure';
import { PAGE_IDS } from '../shared/base/pages';
import { isLoopback, listNetworkAddresses } from './base/addresses';
import { makeFolder } from './base/make-folder';
import { describeSystemError } from './base/system-error';
import { formatBanner } from './cli/banner';
import { createDemoFolder, playDemo } from './cli/demo';
import { detachLog } from './cli/log';
import { chooseTextFolder, HELP, type Options, parseOptions, parseSendOptions } from './cli/options';
import { createApp } from './http/app';
import { openAudiencePort } from './http/audience-port';
import { listen } from './http/listen';
import { openObs } from './obs/obs';
import { createAudience } from './outputs/audience';
import { openCaptionUrls } from './outputs/caption-url/urls';
import { sendCaptions } from './outputs/captions';
import { openAiredRecords } from './record/aired/records';
import { followRecordings } from './record/files/recordings';
import { openRecorder } from './record/said/recorder';
import { recordScript } from './record/said/script';
import { startSending } from './send/send';
import { openConfig } from './storage/config';
import { openData } from './storage/data';
import { openFonts } from './storage/fonts';
import { createServerFeeds } from './texts/feeds';
import { openTextFolder } from './texts/folder';

// Left to itself, V8 grows by 50 MB while it streams a long transcript, though little of it is live.
const keepHeapSmall = () => setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=10');
keepHeapSmall();

/** How long a stop waits for the disk. */
const EXIT_MS = 1000;
/** What to finish when the process is told to stop. It grows as the parts start. */
let beforeExit = async () => {};

async function serve(options: Options) {
  const { host, demo, openWrites, allowedOrigins } = options;
  const pagesFolder = dirname(fileURLToPath(import.meta.url));
  const data = await openData(options.data);

  const config = openConfig(pagesFolder);
  const { keys, texts: configuredFolder } = config.read();
  const folder = demo
    ? { path: createDemoFolder(), chosenBy: '--demo' }
    : chooseTextFolder(options.texts, configuredFolder);
  const { path, chosenBy } = folder;
  await makeFolder(path).catch((error) => {
    throw new Error(
      `impossible de créer le dossier des textes « ${path} » (${chosenBy}) : ${describeSystemError(error)}.`,
    );
  });
  // The demo's transcripts and trackers go away with its folder.
  const stateFolder = demo ? path : options.data;
  const obs = openObs(data);
  const recorder = await openRecorder(join(stateFolder, 'transcripts'), data);
  const recordings = await followRecordings(join(stateFolder, 'recordings.json'), obs.link, obs.state, data);
  const texts = await openTextFolder({ path, keys, stateFolder, data, obs, listener: recorder });
  beforeExit = texts.save;

  const needsToken = !isLoopback(host) && !openWrites;
  const token = options.token ?? (needsToken ? await data.loadOrCreateToken() : undefined);
  const feeds = createServerFeeds(data, texts);
  for (const page of PAGE_IDS) recordScript(data, feeds.settings(page), page, recorder.note);
  const aired = await openAiredRecords({ folder: stateFolder, data, texts, feeds, recorder });
  const captions = sendCaptions(feeds, obs);
  const captionUrls = openCaptionUrls(data, aired);
  const audience = createAudience(feeds, texts, aired, options.maxReaders);
  const access = { token, openWrites, allowedOrigins };
  const audiencePort = await openAudiencePort({
    pagesFolder,
    audience,
    access,
    data,
    flag: options.audiencePort,
  });
  const server = createApp({
    pagesFolder,
    config,
    fonts: openFonts(pagesFolder),
    access,
    obs,
    data,
    texts,
    recorder,
    recordings,
    aired,
    audience,
    audiencePort,
    captions: captions.state,
    captionUrls,
    addresses: (): string[] => listNetworkAddresses(host, port),
  });
  const port = await listen(server, host, options.port);

  // From here on a show may be running, and no single fault is a reason to end it.
  process.on('uncaughtException', (error) => console.error('Erreur interne', error));
  const log = detachLog();
  // V8 resets the growth factor when a thread starts.
  void log.started.then(keepHeapSmall);
  beforeExit = () =>
    Promise.all([
      aired.flush().then(texts.save),
      recordings.save(),
      captions.stop(),
      captionUrls.flush(),
    ]).then(log.flush);

  console.log(
    formatBanner({
      host,
      port,
      audiencePort: audiencePort.port.get(),
      token,
      demo,
      texts: folder,
      data: options.data,
    }),
  );
  if (demo) void playDemo(texts);
}

// Exiting, rather than dying of the signal, lets the demo's folder be removed.
for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => Promise.race([beforeExit(), sleep(EXIT_MS)]).finally(() => process.exit(0)));

async function run(args: string[]) {
  const options = args[0] === 'send' ? parseSendOptions(args.slice(1)) : parseOptions(args);
  if (options.help) console.log(HELP);
  else if ('server' in options) beforeExit = await startSending(options);
  else if (options.version) console.log(version);
  else await serve(options);
}

try {
  await run(process.argv.slice(2));
} catch (error) {
  console.error(`Surtitre : ${describeError(error)}`);
  process.exit(1);
}

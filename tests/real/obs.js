// A throwaway OBS Studio on a virtual screen.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from '@msgpack/msgpack';
import OBSWebSocket from 'obs-websocket-js/msgpack';
import { vi } from 'vitest';
import { later, tempFolder } from '../support/cleanup.js';
import { run } from '../support/server.js';

const ini = (sections) =>
  Object.entries(sections)
    .map(
      ([name, values]) =>
        `[${name}]\n${Object.entries(values)
          .map(([key, value]) => `${key}=${value}\n`)
          .join('')}`,
    )
    .join('');

/** Writes `~` as the first byte of a two-byte character, which no JavaScript string can hold. */
class Client extends OBSWebSocket {
  async encodeMessage(message) {
    const bytes = Buffer.from(encode(message));
    if (message.d.requestData?.inputSettings?.text?.includes('~')) bytes[bytes.lastIndexOf('~')] = 0xc3;
    return bytes;
  }
}

export async function startObs(password) {
  const home = tempFolder();
  const config = join(home, '.config/obs-studio');
  mkdirSync(join(config, 'basic/profiles/Essai'), { recursive: true });
  // `FirstRun=true` means that the first run is done: no wizard then waits for a click.
  writeFileSync(
    join(config, 'global.ini'),
    ini({
      General: { FirstRun: true, EnableAutoUpdates: false, ConfirmOnExit: false },
      Basic: { Profile: 'Essai', ProfileDir: 'Essai' },
      BasicWindow: { PreviewEnabled: false, SysTrayEnabled: false },
      OBSWebSocket: { FirstLoad: false, ServerEnabled: true, AuthRequired: true, ServerPassword: password },
    }),
  );
  writeFileSync(
    join(config, 'basic/profiles/Essai/basic.ini'),
    ini({
      General: { Name: 'Essai' },
      Video: { BaseCX: 640, BaseCY: 360, OutputCX: 640, OutputCY: 360, FPSCommon: 10 },
      // A recording that shares the stream's encoder cannot be paused.
      // A delayed stream may miss its first keyframe, and waits for the next.
      SimpleOutput: { RecQuality: 'Small', RecEncoder: 'x264', UseAdvanced: true, x264Settings: 'keyint=10' },
    }),
  );

  const screen = await run('Xvfb', ['-displayfd', '1', '-noreset', '-nolisten', 'tcp', '-nolisten', 'unix'], {
    ready: /\d\n/,
  });
  const env = {
    PATH: process.env.PATH,
    LANG: 'C.UTF-8',
    HOME: home,
    XDG_RUNTIME_DIR: home,
    DISPLAY: `:${screen.stdout.trim()}`,
    LIBGL_ALWAYS_SOFTWARE: '1',
  };
  const client = new Client();
  later(() => client.disconnect());
  let program;

  const obs = {
    url: 'ws://127.0.0.1:4455',
    call: (...request) => client.call(...request),
    stop: (signal) => program.stop(signal),
    async start() {
      program = await run('obs', ['--multi', '--disable-missing-files-check'], { env, ready: /./ });
      const answers = async () => {
        await client.connect(obs.url, password);
        await client.call('GetCurrentProgramScene');
      };
      await vi.waitFor(answers, { timeout: 90_000, interval: 500 });
    },
  };
  await obs.start();
  return obs;
}

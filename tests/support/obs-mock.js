// The part of obs-websocket 5 that the product uses. Debian's OBS has no browser source, so creating
// one can only be tested here; tests/real/ checks the rest against OBS itself.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { decode, encode } from '@msgpack/msgpack';
import { WebSocketServer } from 'ws';
import { later } from './cleanup.js';

const hash = (text) => createHash('sha256').update(text).digest('base64');

function refuse(code) {
  throw Object.assign(new Error('refused'), { code });
}

/** OBS's state, and a `call` that answers from it. */
export function createFakeObs() {
  const obs = {
    connections: 0,
    studio: false,
    program: 'Plateau',
    inputs: new Map(),
    /** Each is `scene: source`. A scene may be a source too. */
    items: [],
    groups: [],
    hidden: [],
    slots: {},
    requests: [],
    /** A type of request that is carried out, but gets no answer. */
    unanswered: null,
    streaming: false,
    version: { obsVersion: '30.2.0', obsWebSocketVersion: '5.5.0' },
    /** By `category/name`. */
    profile: {},
    /** What was sent into the stream. */
    captions: [],
    recording: { outputActive: false, outputPaused: false, outputDuration: 0 },
  };
  const input = (name) => obs.inputs.get(name) ?? refuse(600);
  const itemsOf = (scene) => ({
    sceneItems: obs.items
      .filter((item) => item.startsWith(`${scene}: `))
      .map((item) => item.slice(scene.length + 2))
      .map((sourceName, sceneItemId) => ({
        sourceName,
        sceneItemId,
        sourceType: `OBS_SOURCE_TYPE_${obs.items.some((item) => item.startsWith(`${sourceName}: `)) ? 'SCENE' : 'INPUT'}`,
        isGroup: obs.groups.includes(sourceName),
        sceneItemEnabled: !obs.hidden.includes(sourceName),
      })),
  });
  const handlers = {
    GetStudioModeEnabled: () => ({ studioModeEnabled: obs.studio }),
    GetCurrentProgramScene: () => ({ currentProgramSceneName: obs.program }),
    GetCurrentPreviewScene: () => (obs.studio ? { currentPreviewSceneName: 'Aperçu' } : refuse(506)),
    GetVideoSettings: () => ({ baseWidth: 2560, baseHeight: 1440, outputWidth: 1280, outputHeight: 720 }),
    GetInputList: () => ({
      inputs: [...obs.inputs].map(([inputName, { inputKind }]) => ({ inputName, inputKind })),
    }),
    GetInputSettings: ({ inputName }) => input(inputName),
    CreateInput({ sceneName, inputName, inputKind, inputSettings }) {
      if (obs.inputs.has(inputName)) refuse(601);
      obs.inputs.set(inputName, { inputKind, inputSettings });
      obs.items.push(`${sceneName}: ${inputName}`);
    },
    GetSceneItemList: ({ sceneName }) => (obs.groups.includes(sceneName) ? refuse(602) : itemsOf(sceneName)),
    GetGroupSceneItemList: ({ sceneName }) =>
      obs.groups.includes(sceneName) ? itemsOf(sceneName) : refuse(602),
    CreateSceneItem: ({ sceneName, sourceName }) => void obs.items.push(`${sceneName}: ${sourceName}`),
    SetSceneItemEnabled({ sceneName, sceneItemId }) {
      const { sourceName } = itemsOf(sceneName).sceneItems[sceneItemId];
      obs.hidden = obs.hidden.filter((name) => name !== sourceName);
    },
    GetSourceActive: ({ sourceName }) => ({
      videoActive: obs.items.includes(`${obs.program}: ${sourceName}`) && !obs.hidden.includes(sourceName),
    }),
    GetVersion: () => obs.version,
    GetProfileParameter: ({ parameterCategory, parameterName }) => ({
      parameterValue: obs.profile[`${parameterCategory}/${parameterName}`] ?? null,
      defaultParameterValue: null,
    }),
    GetStreamStatus: () => ({ outputActive: obs.streaming, outputReconnecting: false }),
    SendStreamCaption: ({ captionText }) =>
      void (obs.streaming ? obs.captions.push(captionText) : refuse(501)),
    GetRecordStatus: () => obs.recording,
    GetPersistentData: ({ slotName }) => ({ slotValue: obs.slots[slotName] ?? null }),
    SetPersistentData({ slotName, slotValue }) {
      obs.slots[slotName] = slotValue;
    },
  };
  obs.call = (type, data) => handlers[type](data);
  return obs;
}

export async function startObsMock({ password = 'secret', port = 0 } = {}) {
  const obs = createFakeObs();
  const server = new WebSocketServer({ host: '127.0.0.1', port });
  server.on('connection', (socket) => {
    obs.connections++;
    const send = (op, d) => socket.send(encode({ op, d }, { ignoreUndefined: true }));
    send(0, {
      obsWebSocketVersion: '5.5.0',
      rpcVersion: 1,
      authentication: { salt: 'salt', challenge: 'challenge' },
    });
    socket.on('message', (message) => {
      const { op, d } = decode(message);
      if (op === 1) {
        obs.lastAuthentication = d.authentication;
        const right = d.authentication === hash(`${hash(`${password}salt`)}challenge`);
        return right ? send(2, { negotiatedRpcVersion: 1 }) : socket.close(4009);
      }
      obs.requests.push(d.requestType);
      try {
        const responseData = obs.call(d.requestType, d.requestData);
        if (d.requestType !== obs.unanswered)
          send(7, { ...d, requestStatus: { result: true, code: 100 }, responseData });
      } catch ({ code }) {
        send(7, { ...d, requestStatus: { result: false, code, comment: 'refused' } });
      }
    });
  });
  await once(server, 'listening');
  obs.port = server.address().port;
  obs.url = `ws://127.0.0.1:${obs.port}`;
  obs.clients = () => server.clients.size;
  obs.emit = (eventType, eventData) => {
    for (const client of server.clients) client.send(encode({ op: 5, d: { eventType, eventData } }));
  };
  obs.close = () => {
    for (const client of server.clients) client.terminate();
    server.close();
  };
  later(obs.close);
  return obs;
}

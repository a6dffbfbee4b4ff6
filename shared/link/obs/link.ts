// The link to OBS's WebSocket server, which reconnects by itself.
import {
  EventSubscription,
  type OBSEventTypes,
  type OBSRequestTypes,
  type OBSResponseTypes,
} from 'obs-websocket-js/msgpack';
import { createOutageLog } from '../../base/failure';
import { isRecord } from '../../base/json';
import { createValue, type Observable, type Stop } from '../../base/observable';
import { ObsSocket } from './socket';

const RETRY_MS = 2000;
/** OBS shows a notification at each refused password, so that is tried again less often. */
const WRONG_PASSWORD_RETRY_MS = 15_000;
const TIMEOUT_MS = 5000;
const HEARTBEAT_MS = 4000;
const NOT_READY_RETRY_MS = 500;

// These are obs-websocket's own codes.
const WRONG_PASSWORD = 4009;
const NOT_READY = 207;
export const NOT_FOUND = 600;

const EVENTS = [
  'InputSettingsChanged',
  'StreamStateChanged',
  'RecordStateChanged',
  'RecordFileChanged',
] as const;
type EventName = (typeof EVENTS)[number];

export const OBS_STATES = {
  connecting: 'Connexion à OBS…',
  connected: 'Connecté à OBS.',
  wrongPassword:
    'Mot de passe incorrect. Il se trouve dans OBS : Outils › Paramètres du serveur WebSocket › Afficher les informations de connexion.',
  unreachable:
    'OBS ne répond pas : son serveur WebSocket est sans doute désactivé. Activez-le dans Outils › Paramètres du serveur WebSocket.',
  badAddress: 'L’adresse d’OBS est invalide. Elle ressemble à ws://127.0.0.1:4455.',
};

export type ObsState = keyof typeof OBS_STATES;

export interface ObsLink {
  /** The link is kept up for as long as this has a subscriber, and only then. */
  state: Observable<ObsState>;
  call<Type extends keyof OBSRequestTypes>(
    type: Type,
    data?: OBSRequestTypes[Type],
  ): Promise<OBSResponseTypes[Type]>;
  /** Adds a listener, which lasts across reconnections. */
  on<Name extends EventName>(name: Name, listener: (event: OBSEventTypes[Name]) => void): Stop;
  /** Tries again now, not at the next retry. */
  retry(): void;
  /** Says which OBS to reach. A link that has subscribers reconnects to it. */
  setLogin(address: string | null, password: string | undefined): void;
}

/** The status code of a request that OBS refused, or the close code of a connection. */
export function getObsErrorCode(error: unknown): unknown {
  return isRecord(error) ? error.code : undefined;
}

/** obs-websocket-js never times out: a request to an OBS that has gone would wait for ever. */
function withDeadline<T>(request: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('OBS ne répond pas')), TIMEOUT_MS);
    request.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export function createObsLink(): ObsLink {
  let login: { address: string | null; password?: string } = { address: null };
  const log = createOutageLog('Erreur de liaison avec OBS');
  const listeners = new Set<{ name: EventName; listener(event: unknown): void }>();
  let socket: ObsSocket | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isWanted = false;

  const state = createValue<ObsState>('connecting', () => {
    isWanted = true;
    void connect();
    return () => {
      isWanted = false;
      hangUp();
      state.set('connecting');
    };
  });

  function hangUp() {
    clearTimeout(timer);
    socket?.removeAllListeners();
    void socket?.disconnect();
    socket = null;
  }

  function fail(attempt: ObsSocket, error: unknown) {
    if (socket !== attempt) return;
    hangUp();
    const cause = getObsErrorCode(error) === WRONG_PASSWORD ? 'wrongPassword' : 'unreachable';
    log.fail(OBS_STATES[cause]);
    state.set(cause);
    timer = setTimeout(connect, cause === 'wrongPassword' ? WRONG_PASSWORD_RETRY_MS : RETRY_MS);
  }

  /** The heartbeat. OBS accepts the password while still loading, and answers `NOT_READY` meanwhile. */
  async function checkAlive(attempt: ObsSocket) {
    try {
      await withDeadline(attempt.call('GetStudioModeEnabled'));
      if (socket !== attempt) return;
      log.recover('liaison avec OBS');
      state.set('connected');
      timer = setTimeout(checkAlive, HEARTBEAT_MS, attempt);
    } catch (error) {
      if (getObsErrorCode(error) !== NOT_READY) fail(attempt, error);
      else if (socket === attempt) timer = setTimeout(checkAlive, NOT_READY_RETRY_MS, attempt);
    }
  }

  async function connect() {
    hangUp();
    const { address, password } = login;
    if (!address) return state.set('badAddress');
    const attempt = new ObsSocket();
    socket = attempt;
    attempt.on('ConnectionClosed', (error) => fail(attempt, error));
    for (const name of EVENTS)
      attempt.on(name, (event: unknown) => {
        for (const each of listeners) if (each.name === name) each.listener(event);
      });
    try {
      const eventSubscriptions = EventSubscription.Inputs | EventSubscription.Outputs;
      await withDeadline(attempt.connect(address, password, { eventSubscriptions }));
      await checkAlive(attempt);
    } catch (error) {
      fail(attempt, error);
    }
  }

  function reconnect() {
    if (!isWanted) return;
    state.set('connecting');
    void connect();
  }

  return {
    state,
    call(type, data) {
      if (!socket?.identified) return Promise.reject(new Error('OBS n’est pas connecté'));
      return withDeadline(socket.call(type, data));
    },
    on(name, listener) {
      const entry = { name, listener };
      listeners.add(entry);
      return () => listeners.delete(entry);
    },
    retry() {
      if (state.get() !== 'connected') reconnect();
    },
    setLogin(address, password) {
      if (address === login.address && password === login.password) return;
      login = { address, password };
      reconnect();
    },
  };
}

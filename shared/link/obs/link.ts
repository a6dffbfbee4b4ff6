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
  /** Listens across reconnections. */
  on<Name extends EventName>(name: Name, listener: (event: OBSEventTypes[Name]) => void): Stop;
  /** Tries again now, not at the next retry. */
  retry(): void;
  /** Says which OBS to reach. The link moves there if it is up. */
  setLogin(address: string | null, password: string | undefined): void;
}

/** The status code of a request that OBS refused, or the close code of a connection. */
export function obsCode(error: unknown): unknown {
  return isRecord(error) ? error.code : undefined;
}

/** obs-websocket-js never times out: a request to an OBS that has gone would wait for ever. */
function inTime<T>(request: Promise<T>): Promise<T> {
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
  let wanted = false;

  const state = createValue<ObsState>('connecting', () => {
    wanted = true;
    void connect();
    return () => {
      wanted = false;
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
    const cause = obsCode(error) === WRONG_PASSWORD ? 'wrongPassword' : 'unreachable';
    log.fail(OBS_STATES[cause]);
    state.set(cause);
    timer = setTimeout(connect, cause === 'wrongPassword' ? WRONG_PASSWORD_RETRY_MS : RETRY_MS);
  }

  /** OBS takes the password while it is still loading, and answers 207 until it is ready. */
  async function check(attempt: ObsSocket) {
    try {
      await inTime(attempt.call('GetStudioModeEnabled'));
      if (socket !== attempt) return;
      log.recover('liaison avec OBS');
      state.set('connected');
      timer = setTimeout(check, HEARTBEAT_MS, attempt);
    } catch (error) {
      if (obsCode(error) !== NOT_READY) fail(attempt, error);
      else if (socket === attempt) timer = setTimeout(check, 500, attempt);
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
      await inTime(attempt.connect(address, password, { eventSubscriptions }));
      await check(attempt);
    } catch (error) {
      fail(attempt, error);
    }
  }

  function reconnect() {
    if (!wanted) return;
    state.set('connecting');
    void connect();
  }

  return {
    state,
    call: (type, data) =>
      socket?.identified
        ? inTime(socket.call(type, data))
        : Promise.reject(new Error('OBS n’est pas connecté')),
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

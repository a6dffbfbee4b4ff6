// OBS 29 aborts when it must write invalid UTF-8 as JSON, and a captioning plugin may leave half a
// character in its text source. MessagePack carries the bytes as they are.
import { decode } from '@msgpack/msgpack';
import OBSWebSocket from 'obs-websocket-js/msgpack';
import { isRecord } from '../../base/json';

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Decodes each string, less any half character: the library would join that to the next bytes as a wrong one. */
function decodeStrings(value: unknown): unknown {
  if (value instanceof Uint8Array) return utf8.decode(value).replaceAll('\ufffd', '');
  if (Array.isArray(value)) return value.map(decodeStrings);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, decodeStrings(each)]));
}

export class ObsSocket extends OBSWebSocket {
  protected override createConnection(url: string) {
    const opening = super.createConnection(url);
    // A blob is read later, which could reorder two messages.
    if (this.socket) this.socket.binaryType = 'arraybuffer';
    return opening;
  }

  protected override async decodeMessage(data: ArrayBuffer) {
    return decodeStrings(decode(data, { rawStrings: true })) as Awaited<
      ReturnType<OBSWebSocket['decodeMessage']>
    >;
  }
}

import { useEffect, useState } from 'react';
import * as v from 'valibot';
import { parseJson } from '../../shared/base/json';

const VERSION = 1;

/** State that outlasts a reload of this browser tab, for what is being typed. With no storage, it is plain state. */
export function useSessionValue<T>(name: string, schema: v.GenericSchema<unknown, T>, initial: T) {
  const key = `surtitre:typed:${name}`;
  const [data, setData] = useState(() => {
    try {
      const stored = parseJson(sessionStorage.getItem(key) ?? '');
      return v.parse(v.object({ version: v.literal(VERSION), data: schema }), stored).data as T;
    } catch {
      return initial;
    }
  });
  useEffect(() => {
    try {
      sessionStorage.setItem(key, JSON.stringify({ version: VERSION, data }));
    } catch {}
  }, [key, data]);
  return [data, setData] as const;
}

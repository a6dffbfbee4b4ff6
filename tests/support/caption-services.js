// Zoom's and YouTube's caption addresses, as their documentation describes them. Each takes a call and answers it.

/** `status` can be set to make it fail, and `shown` is what a viewer has had. */
function createService(address, answer) {
  const service = { address, status: 200, seq: 0, calls: [], shown: '' };
  const add = (seq, text) => {
    if (seq > service.seq) service.shown += text;
    service.seq = Math.max(seq, service.seq);
  };
  service.answer = (method, url, type, body) => {
    const { pathname, searchParams: query } = url;
    service.calls.push({ seq: Number(query.get('seq')), lang: query.get('lang'), body });
    if (service.status !== 200) return [service.status, ''];
    if (!url.search.startsWith(address.slice(address.indexOf('?')))) return [403, ''];
    if (method === 'POST' && (!query.has('seq') || !type?.startsWith('text/plain'))) return [403, ''];
    return answer({ method, pathname, body, add: (text) => add(Number(query.get('seq')), text) }, service);
  };
  return service;
}

export const createZoom = () =>
  createService(
    '/closedcaption?id=42&signature=s3cr3t%2B%3D~',
    ({ method, pathname, body, add }, { seq }) => {
      if (method === 'GET') return pathname === '/closedcaption/seq' ? [200, String(seq)] : [405, ''];
      add(body);
      return [200, ''];
    },
  );

/** Its clock is `aheadMs` ahead of this machine's. */
export const createYouTube = (aheadMs = 0) =>
  createService('/closedcaption?cid=s3cr3t', ({ method, body, add }) => {
    const now = Date.now() + aheadMs;
    const pairs = [...body.matchAll(/(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3})\n(.*)\n/g)];
    const isOnTime = pairs.every(([, time]) => Math.abs(Date.parse(`${time}Z`) - now) < 60_000);
    if (method !== 'POST' || pairs.map(([pair]) => pair).join('') !== body || !isOnTime) return [400, ''];
    add(pairs.map(([, , text]) => text.replaceAll('<br>', '\n')).join(''));
    return [200, new Date(now).toISOString().slice(0, -1)];
  });

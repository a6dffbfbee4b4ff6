import * as v from 'valibot';
import { Refusal } from '../../shared/base/failure';
import { SCRIPT_PATH } from '../../shared/link/push/protocol';
import { checkedScript, mended, mendSchema } from '../../shared/settings/script';
import { SCRIPT_JSON_BYTES, scriptMessageOf } from '../push/script-message';
import type { Data } from '../storage/data';
import { type App, readBody, readObject, toObject, toPage } from './request';

/** How docks load and mend a page's script, and how a page with no socket reads it. */
export function addScriptRoutes(app: App, data: Data) {
  const path = `/${SCRIPT_PATH}/:page` as const;

  app.get(path, ({ req, json }) =>
    json(
      scriptMessageOf(data, toPage(req.param('page')), Number(req.query('known')) !== data.revisions.scripts),
    ),
  );

  app.post(path, async (request) => {
    const page = toPage(request.req.param('page'));
    const { script } = toObject(await readBody(request, SCRIPT_JSON_BYTES));
    await data.scripts[page].update(() => (script === null ? null : checkedScript(script)));
    return request.json({ success: true });
  });

  app.post(`${path}/mend`, async (request) => {
    const page = toPage(request.req.param('page'));
    const mend = await readObject(request);
    if (!v.is(mendSchema, mend)) throw new Refusal(400, 'La correction est mal formée.');
    await data.scripts[page].update((script) => mended(script, mend));
    return request.json({ success: true });
  });
}

import * as v from 'valibot';
import { Refusal } from '../../shared/base/failure';
import { SCRIPT_PATH } from '../../shared/link/push/protocol';
import { checkedScript } from '../../shared/settings/script';
import { editRequestSchema } from '../../shared/settings/script-edits';
import { SCRIPT_JSON_BYTES, scriptMessageOf } from '../push/script-message';
import type { Data } from '../storage/data';
import { type App, readBody, readObject, toObject, toPage } from './request';

/** How docks load and mend a page's script, and how a page with no socket reads it. */
export function addScriptRoutes(app: App, data: Data) {
  const path = `/${SCRIPT_PATH}/:page` as const;

  app.get(path, ({ req, json }) =>
    json(
      scriptMessageOf(
        data,
        toPage(req.param('page')),
        Number(req.query('known')) === data.revisions.scripts ? 'edits' : 'all',
      ),
    ),
  );

  app.post(path, async (request) => {
    const page = toPage(request.req.param('page'));
    const { script } = toObject(await readBody(request, SCRIPT_JSON_BYTES));
    await data.scripts[page].save(script === null ? null : checkedScript(script));
    return request.json({ success: true });
  });

  app.post(`${path}/edit`, async (request) => {
    const page = toPage(request.req.param('page'));
    const result = v.safeParse(editRequestSchema, await readObject(request));
    if (!result.success) throw new Refusal(400, 'La modification est mal formée.');
    await data.scripts[page].edit(result.output);
    return request.json({ success: true });
  });
}

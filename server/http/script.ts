import * as v from 'valibot';
import { Refusal } from '../../shared/base/failure';
import { SCRIPT_PATH } from '../../shared/link/push/protocol';
import { parseScriptOrRefuse } from '../../shared/settings/script';
import { editRequestSchema } from '../../shared/settings/script-edits';
import { makeScriptMessage, SCRIPT_JSON_BYTES } from '../push/script-message';
import type { Data } from '../storage/data';
import { type App, parseObject, readBody, readObject, SUCCESS, toPage } from './request';

/** How docks load and edit a page's script, and how a page with no socket reads it. */
export function addScriptRoutes(app: App, data: Data) {
  const path = `/${SCRIPT_PATH}/:page` as const;

  app.get(path, ({ req, json }) => {
    const hasScript = Number(req.query('known')) === data.revisions.scripts;
    return json(makeScriptMessage(data, toPage(req.param('page')), hasScript ? 'edits' : 'all'));
  });

  app.post(path, async (request) => {
    const page = toPage(request.req.param('page'));
    const { script } = parseObject(await readBody(request, SCRIPT_JSON_BYTES));
    await data.scripts[page].save(script === null ? null : parseScriptOrRefuse(script));
    return request.json(SUCCESS);
  });

  app.post(`${path}/edit`, async (request) => {
    const page = toPage(request.req.param('page'));
    const result = v.safeParse(editRequestSchema, await readObject(request));
    if (!result.success) throw new Refusal(400, 'La modification est mal formée.');
    await data.scripts[page].edit(result.output);
    return request.json(SUCCESS);
  });
}

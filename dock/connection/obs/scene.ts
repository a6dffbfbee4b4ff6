import { type ObsLink, obsCode } from '../../../shared/link/obs/link';
import { likenessOf, type Wanted } from './overlay-source';

const BROWSER_SOURCE = 'browser_source';
const UNKNOWN_KIND = 605;

const ITS_CONFIG = ' C’est un fichier local : son config.js doit donner l’adresse de ce serveur.';

interface Item {
  name: string;
  /** The group or the nested scene that holds it. */
  within?: string;
  /** Whether its eye is open, and that of all that holds it. */
  visible: boolean;
}

/** The scene being worked on: in Studio Mode that is the preview, not what is on air. */
async function workingScene(obs: ObsLink): Promise<string> {
  const { studioModeEnabled } = await obs.call('GetStudioModeEnabled');
  return studioModeEnabled
    ? (await obs.call('GetCurrentPreviewScene')).currentPreviewSceneName
    : (await obs.call('GetCurrentProgramScene')).currentProgramSceneName;
}

async function inputsOf(obs: ObsLink) {
  const { inputs } = await obs.call('GetInputList');
  return inputs.map(({ inputName, inputKind }) => ({ name: String(inputName), kind: String(inputKind) }));
}

export async function listTextSources(obs: ObsLink): Promise<string[]> {
  return (await inputsOf(obs))
    .filter(({ kind }) => /^text_(?:gdiplus|ft2_source)/.test(kind))
    .map(({ name }) => name);
}

/** All that a scene holds, groups and nested scenes included. OBS lets no scene hold itself. */
export async function itemsOf(obs: ObsLink, sceneName: string, isGroup = false): Promise<Item[]> {
  const { sceneItems } = await obs.call(isGroup ? 'GetGroupSceneItemList' : 'GetSceneItemList', {
    sceneName,
  });
  const items: Item[] = [];
  for (const { sourceName, sourceType, isGroup, sceneItemEnabled } of sceneItems) {
    const [name, visible] = [String(sourceName), sceneItemEnabled !== false];
    const inner = sourceType === 'OBS_SOURCE_TYPE_SCENE' ? await itemsOf(obs, name, isGroup === true) : [];
    items.push(
      { name, visible },
      ...inner.map((item) => ({ ...item, within: name, visible: visible && item.visible })),
    );
  }
  return items;
}

/** The browser sources that show a page, the surest first, each with what the operator should check. */
async function overlaysAmong(obs: ObsLink, names: string[], wanted: Wanted): Promise<Map<string, string>> {
  const found: Record<'same' | 'likely', [string, string][]> = { same: [], likely: [] };
  for (const inputName of names) {
    const likeness = likenessOf((await obs.call('GetInputSettings', { inputName })).inputSettings, wanted);
    if (likeness) found[likeness].push([inputName, likeness === 'likely' ? ITS_CONFIG : '']);
  }
  return new Map([...found.same, ...found.likely]);
}

/** Puts a page's overlay in the working scene, once. Resolves to what it did, in French. */
export async function addToScene(obs: ObsLink, wanted: Wanted & { file: string | null }): Promise<string> {
  const { page, url, file } = wanted;
  const sceneName = await workingScene(obs);
  const inputs = await inputsOf(obs);
  const browsers = inputs.filter(({ kind }) => kind === BROWSER_SOURCE).map(({ name }) => name);
  const overlays = await overlaysAmong(obs, browsers, wanted);

  const present = (await itemsOf(obs, sceneName)).filter(({ name }) => overlays.has(name));
  const item = present.find(({ visible }) => visible) ?? present[0];
  if (item) {
    const where = item.within ? `, sous « ${item.within} »` : '';
    const hidden = item.visible ? '' : ', mais elle y est masquée';
    return `« ${item.name} » est déjà dans la scène « ${sceneName} »${where}${hidden}.${overlays.get(item.name)}`;
  }
  const [sourceName] = overlays.keys();
  if (sourceName !== undefined) {
    await obs.call('CreateSceneItem', { sceneName, sourceName });
    return `« ${sourceName} » est ajoutée à la scène « ${sceneName} ».${overlays.get(sourceName)}`;
  }

  const usual = `Surtitre – Page ${page}`;
  let inputName = usual;
  for (let copy = 2; inputs.some(({ name }) => name === inputName); copy++) inputName = `${usual} (${copy})`;
  const { baseWidth: width, baseHeight: height } = await obs.call('GetVideoSettings');
  const inputSettings: Record<string, string | number | boolean> = file
    ? { is_local_file: true, local_file: file, width, height }
    : { is_local_file: false, url, width, height };
  try {
    await obs.call('CreateInput', { sceneName, inputName, inputKind: BROWSER_SOURCE, inputSettings });
  } catch (error) {
    if (obsCode(error) !== UNKNOWN_KIND) throw error;
    throw new Error('cet OBS n’a pas de source Navigateur. Installez la version officielle d’OBS');
  }
  return `« ${inputName} » est ajoutée à la scène « ${sceneName} ».`;
}

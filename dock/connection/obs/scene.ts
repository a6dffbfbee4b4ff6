// Looks into OBS's scenes, and adds a page's overlay to the one being worked on.
import { nameVariant, readVariant } from '../../../shared/link/connection/variant';
import { getObsErrorCode, type ObsLink } from '../../../shared/link/obs/link';
import { BROWSER_SOURCE, findOverlaySources, type WantedOverlay } from '../../base/overlay-source';
import { describeVariant } from '../../base/wording';
import { findPageSize } from '../../preview/page-size';

/** obs-websocket's error code for a kind of source that this OBS does not have. */
const UNKNOWN_INPUT_KIND = 605;

const CONFIG_CAVEAT = ' C’est un fichier local : son config.js doit donner l’adresse de ce serveur.';

type Overlay = WantedOverlay & { file: string | null; isPortrait?: boolean };

interface SceneItem {
  name: string;
  /** The group or the nested scene that holds it. */
  within?: string;
  /** The eye icons of OBS's list that hide this item: its own, and those of the groups and scenes around it. */
  closedEyes: { sceneName: string; sceneItemId: number }[];
}

/** The scene being worked on: in Studio Mode that is the preview, not what is on air. */
async function findWorkingScene(obs: ObsLink): Promise<string> {
  const { studioModeEnabled } = await obs.call('GetStudioModeEnabled');
  return studioModeEnabled
    ? (await obs.call('GetCurrentPreviewScene')).currentPreviewSceneName
    : (await obs.call('GetCurrentProgramScene')).currentProgramSceneName;
}

async function listInputs(obs: ObsLink) {
  const { inputs } = await obs.call('GetInputList');
  return inputs.map(({ inputName, inputKind }) => ({ name: String(inputName), kind: String(inputKind) }));
}

export async function listTextSources(obs: ObsLink): Promise<string[]> {
  return (await listInputs(obs))
    .filter(({ kind }) => /^text_(?:gdiplus|ft2_source)/.test(kind))
    .map(({ name }) => name);
}

/** Lists all that a scene holds, groups and nested scenes included. It ends, as OBS lets no scene hold itself. */
export async function listSceneItems(obs: ObsLink, sceneName: string, isGroup = false): Promise<SceneItem[]> {
  const { sceneItems } = await obs.call(isGroup ? 'GetGroupSceneItemList' : 'GetSceneItemList', {
    sceneName,
  });
  const items: SceneItem[] = [];
  for (const { sourceName, sourceType, isGroup, sceneItemEnabled, sceneItemId } of sceneItems) {
    const name = String(sourceName);
    const closedEyes = sceneItemEnabled === false ? [{ sceneName, sceneItemId: Number(sceneItemId) }] : [];
    const inner =
      sourceType === 'OBS_SOURCE_TYPE_SCENE' ? await listSceneItems(obs, name, isGroup === true) : [];
    items.push(
      { name, closedEyes },
      ...inner.map((item) => ({ ...item, within: name, closedEyes: [...closedEyes, ...item.closedEyes] })),
    );
  }
  return items;
}

/** The canvas's size, unless the look is meant for a portrait one and the canvas is not. */
async function chooseSize(obs: ObsLink, portrait: boolean | undefined) {
  const { baseWidth: width, baseHeight: height } = await obs.call('GetVideoSettings');
  return portrait && width > height ? findPageSize({ portrait }) : { width, height };
}

/** Creates a browser source in a scene, and resolves to its name. */
async function createSource(obs: ObsLink, sceneName: string, wanted: Overlay, inputs: { name: string }[]) {
  const { page, url, file } = wanted;
  const variant = readVariant(url);
  const usualName = `Surtitre – Page ${page}${variant ? ` – ${describeVariant(variant)}` : ''}`;
  let inputName = usualName;
  for (let copy = 2; inputs.some(({ name }) => name === inputName); copy++)
    inputName = `${usualName} (${copy})`;
  const { width, height } = await chooseSize(obs, wanted.isPortrait);
  const inputSettings: Record<string, string | number | boolean> = file
    ? { is_local_file: true, local_file: file, width, height }
    : { is_local_file: false, url, width, height };
  try {
    await obs.call('CreateInput', { sceneName, inputName, inputKind: BROWSER_SOURCE, inputSettings });
  } catch (error) {
    if (getObsErrorCode(error) !== UNKNOWN_INPUT_KIND) throw error;
    throw new Error('cet OBS n’a pas de source Navigateur. Installez la version officielle d’OBS');
  }
  return inputName;
}

/**
 * Puts a page's overlay in the working scene, unless it is there already. If it is there but hidden, `reveals`
 * shows it. Resolves to a French sentence that says what was done.
 */
export async function addToScene(obs: ObsLink, wanted: Overlay, reveals = false): Promise<string> {
  const { page, url } = wanted;
  const sceneName = await findWorkingScene(obs);
  const inputs = await listInputs(obs);
  const variant = readVariant(url);
  const sources = (await findOverlaySources(obs, wanted)).filter(
    (source) => nameVariant(page, source.variant) === nameVariant(page, variant),
  );
  const caveatsBySource = new Map(sources.map(({ name, isSure }) => [name, isSure ? '' : CONFIG_CAVEAT]));

  const present = (await listSceneItems(obs, sceneName)).filter(({ name }) => caveatsBySource.has(name));
  const item = present.find(({ closedEyes }) => closedEyes.length === 0) ?? present[0];
  if (item) {
    const where = item.within ? `, sous « ${item.within} »` : '';
    // A closed group may hide other things, which must not come on air with it.
    const [eye] = item.closedEyes;
    if (reveals && eye && !item.within) {
      await obs.call('SetSceneItemEnabled', { ...eye, sceneItemEnabled: true });
      return `« ${item.name} » est affichée dans la scène « ${sceneName} ».`;
    }
    const hidden = eye ? ', mais elle y est masquée' : '';
    return `« ${item.name} » est déjà dans la scène « ${sceneName} »${where}${hidden}.${caveatsBySource.get(item.name)}`;
  }
  const [sourceName] = caveatsBySource.keys();
  if (sourceName !== undefined) {
    await obs.call('CreateSceneItem', { sceneName, sourceName });
    return `« ${sourceName} » est ajoutée à la scène « ${sceneName} ».${caveatsBySource.get(sourceName)}`;
  }

  const inputName = await createSource(obs, sceneName, wanted, inputs);
  return `« ${inputName} » est ajoutée à la scène « ${sceneName} ».`;
}

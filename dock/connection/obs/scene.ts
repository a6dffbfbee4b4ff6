import { nameVariant, readVariant } from '../../../shared/link/connection/variant';
import { type ObsLink, obsCode } from '../../../shared/link/obs/link';
import { BROWSER_SOURCE, findOverlaySources, type Wanted } from '../../base/overlay-source';
import { describeVariant } from '../../base/wording';
import { findPageSize } from '../../preview/page-size';

const UNKNOWN_KIND = 605;

const ITS_CONFIG = ' C’est un fichier local : son config.js doit donner l’adresse de ce serveur.';

interface Item {
  name: string;
  /** The group or the nested scene that holds it. */
  within?: string;
  /** The closed eyes that hide it: its own, and those of all that holds it. */
  closedEyes: { sceneName: string; sceneItemId: number }[];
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
  for (const { sourceName, sourceType, isGroup, sceneItemEnabled, sceneItemId } of sceneItems) {
    const name = String(sourceName);
    const closedEyes = sceneItemEnabled === false ? [{ sceneName, sceneItemId: Number(sceneItemId) }] : [];
    const inner = sourceType === 'OBS_SOURCE_TYPE_SCENE' ? await itemsOf(obs, name, isGroup === true) : [];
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

/** Puts a page's overlay in the working scene, once. If it is there but hidden, `reveals` shows it. Resolves to what it did, in French. */
export async function addToScene(
  obs: ObsLink,
  wanted: Wanted & { file: string | null; isPortrait?: boolean },
  reveals = false,
): Promise<string> {
  const { page, url, file } = wanted;
  const sceneName = await workingScene(obs);
  const inputs = await inputsOf(obs);
  const variant = readVariant(url);
  const sources = (await findOverlaySources(obs, wanted)).filter(
    (source) => nameVariant(page, source.variant) === nameVariant(page, variant),
  );
  const overlays = new Map(sources.map(({ name, isSure }) => [name, isSure ? '' : ITS_CONFIG]));

  const present = (await itemsOf(obs, sceneName)).filter(({ name }) => overlays.has(name));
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
    return `« ${item.name} » est déjà dans la scène « ${sceneName} »${where}${hidden}.${overlays.get(item.name)}`;
  }
  const [sourceName] = overlays.keys();
  if (sourceName !== undefined) {
    await obs.call('CreateSceneItem', { sceneName, sourceName });
    return `« ${sourceName} » est ajoutée à la scène « ${sceneName} ».${overlays.get(sourceName)}`;
  }

  const usual = `Surtitre – Page ${page}${variant ? ` – ${describeVariant(variant)}` : ''}`;
  let inputName = usual;
  for (let copy = 2; inputs.some(({ name }) => name === inputName); copy++) inputName = `${usual} (${copy})`;
  const { width, height } = await chooseSize(obs, wanted.isPortrait);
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

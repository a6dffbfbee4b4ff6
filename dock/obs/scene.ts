import { NOT_FOUND, type ObsLink, obsCode } from '../../shared/obs/link';
import type { PageId } from '../../shared/pages';

const BROWSER_SOURCE = 'browser_source';
const UNKNOWN_KIND = 605;

interface Address {
  url: string;
  file: string | null;
}

/** Windows paths come with either slash, and in any case. */
const comparable = (path: unknown) => {
  const text = String(path).replaceAll('\\', '/');
  return /^[a-z]:/i.test(text) ? text.toLowerCase() : text;
};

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

/** A source is known by what it shows, since the operator may have renamed it or made it by hand. */
async function showsAddress(obs: ObsLink, inputName: string, { url, file }: Address): Promise<boolean> {
  const { inputSettings } = await obs.call('GetInputSettings', { inputName });
  if (!inputSettings.is_local_file) return inputSettings.url === url;
  return file !== null && comparable(inputSettings.local_file) === comparable(file);
}

async function addExisting(obs: ObsLink, sceneName: string, sourceName: string): Promise<string> {
  try {
    await obs.call('GetSceneItemId', { sceneName, sourceName });
    return `« ${sourceName} » est déjà dans la scène « ${sceneName} ».`;
  } catch (error) {
    if (obsCode(error) !== NOT_FOUND) throw error;
  }
  await obs.call('CreateSceneItem', { sceneName, sourceName });
  return `« ${sourceName} » est ajoutée à la scène « ${sceneName} ».`;
}

/** Puts a page's overlay in the working scene, once. Resolves to what it did, in French. */
export async function addToScene(obs: ObsLink, page: PageId, address: Address): Promise<string> {
  const sceneName = await workingScene(obs);
  const inputs = await inputsOf(obs);
  for (const { name, kind } of inputs) {
    if (kind === BROWSER_SOURCE && (await showsAddress(obs, name, address)))
      return addExisting(obs, sceneName, name);
  }

  const usual = `Surtitre – Page ${page}`;
  let inputName = usual;
  for (let copy = 2; inputs.some(({ name }) => name === inputName); copy++) inputName = `${usual} (${copy})`;
  const { baseWidth: width, baseHeight: height } = await obs.call('GetVideoSettings');
  const { url, file } = address;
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

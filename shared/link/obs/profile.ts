// What OBS's output settings mean for captions and recordings. It sends no event when they change.
import type { ObsLink } from './link';

/** From these versions on, OBS says when it splits a recording, and NVENC drops captions. */
const SPLIT_EVENT_WEBSOCKET = '5.5';
const NEW_NVENC_OBS = '32';

async function readParameter(
  obs: ObsLink,
  parameterCategory: string,
  parameterName: string,
): Promise<string> {
  const answer = await obs.call('GetProfileParameter', { parameterCategory, parameterName });
  return answer.parameterValue ?? answer.defaultParameterValue ?? '';
}

const isAdvanced = async (obs: ObsLink) => (await readParameter(obs, 'Output', 'Mode')) === 'Advanced';
const isAtLeast = (version: string, least: string) =>
  version.localeCompare(least, 'en', { numeric: true }) >= 0;

export interface StreamProfile {
  /** OBS's Stream Delay. It attaches captions after that. */
  delayMs: number;
  /** Whether the encoder is one that may carry no captions, though OBS takes them. */
  mayDropCaptions: boolean;
}

export async function readStreamProfile(obs: ObsLink): Promise<StreamProfile> {
  const isDelayed = (await readParameter(obs, 'Output', 'DelayEnable')) === 'true';
  const seconds = isDelayed ? Number(await readParameter(obs, 'Output', 'DelaySec')) : 0;
  const encoder = await ((await isAdvanced(obs))
    ? readParameter(obs, 'AdvOut', 'Encoder')
    : readParameter(obs, 'SimpleOutput', 'StreamEncoder'));
  const isNewNvenc =
    /nvenc/i.test(encoder) && isAtLeast((await obs.call('GetVersion')).obsVersion, NEW_NVENC_OBS);
  return { delayMs: (seconds || 0) * 1000, mayDropCaptions: isNewNvenc || /amd|amf|qsv/i.test(encoder) };
}

/** Whether OBS is set to cut a recording into several files, and is too old to say when it does. */
export async function splitsSilently(obs: ObsLink): Promise<boolean> {
  const { obsWebSocketVersion } = await obs.call('GetVersion');
  if (isAtLeast(obsWebSocketVersion, SPLIT_EVENT_WEBSOCKET) || !(await isAdvanced(obs))) return false;
  return (await readParameter(obs, 'AdvOut', 'RecSplitFile')) === 'true';
}

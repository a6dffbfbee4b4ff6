// What OBS's output settings mean for captions and recordings. OBS sends no event when they change.
import type { ObsLink } from './link';

/** From this version of obs-websocket on, an event says when a recording is split. */
const SPLIT_EVENT_WEBSOCKET = '5.5';
/** From this version of OBS on, NVENC drops captions. */
const NEW_NVENC_OBS = '32';

async function readParameter(
  obs: ObsLink,
  parameterCategory: string,
  parameterName: string,
): Promise<string> {
  const answer = await obs.call('GetProfileParameter', { parameterCategory, parameterName });
  return answer.parameterValue ?? answer.defaultParameterValue ?? '';
}

const isAdvancedMode = async (obs: ObsLink) => (await readParameter(obs, 'Output', 'Mode')) === 'Advanced';
const isAtLeast = (version: string, minimum: string) =>
  version.localeCompare(minimum, 'en', { numeric: true }) >= 0;

export interface StreamProfile {
  /** OBS's Stream Delay. OBS attaches a caption to the picture as it leaves that delay. */
  delayMs: number;
  /** Whether the encoder is one that may carry no captions, though OBS takes them. */
  mayDropCaptions: boolean;
}

export async function readStreamProfile(obs: ObsLink): Promise<StreamProfile> {
  const isDelayed = (await readParameter(obs, 'Output', 'DelayEnable')) === 'true';
  const seconds = isDelayed ? Number(await readParameter(obs, 'Output', 'DelaySec')) : 0;
  const encoder = (await isAdvancedMode(obs))
    ? await readParameter(obs, 'AdvOut', 'Encoder')
    : await readParameter(obs, 'SimpleOutput', 'StreamEncoder');
  const isNewNvenc =
    /nvenc/i.test(encoder) && isAtLeast((await obs.call('GetVersion')).obsVersion, NEW_NVENC_OBS);
  return { delayMs: (seconds || 0) * 1000, mayDropCaptions: isNewNvenc || /amd|amf|qsv/i.test(encoder) };
}

/** Whether OBS is set to cut a recording into several files, and is too old to say when it does. */
export async function splitsSilently(obs: ObsLink): Promise<boolean> {
  const { obsWebSocketVersion } = await obs.call('GetVersion');
  if (isAtLeast(obsWebSocketVersion, SPLIT_EVENT_WEBSOCKET) || !(await isAdvancedMode(obs))) return false;
  return (await readParameter(obs, 'AdvOut', 'RecSplitFile')) === 'true';
}

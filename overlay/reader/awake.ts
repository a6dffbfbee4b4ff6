// Keeps the screen on. A hall's plain `http://` address has no wake lock: there, a playing video does it.
// awake.mp4 is 30 s of black and silence, 16 pixels wide, in H.264 baseline and AAC.
import blankVideo from './awake.mp4?inline';
import { onWake } from './stream';

const REWIND_S = 20;

function createVideo(): HTMLVideoElement {
  // iOS sleeps through a video that is muted, or that loops by itself. No other system has `standalone`.
  const isIos = 'standalone' in navigator;
  const video = Object.assign(document.createElement('video'), {
    muted: !isIos,
    loop: !isIos,
    src: blankVideo,
  });
  video.setAttribute('playsinline', '');
  video.setAttribute('aria-hidden', 'true');
  video.addEventListener('timeupdate', () => {
    if (isIos && video.currentTime > REWIND_S) video.currentTime = 0;
  });
  return document.body.appendChild(video);
}

export function keepAwake() {
  let video: HTMLVideoElement | undefined;
  let lock: WakeLockSentinel | undefined;

  /** A phone drops the lock and pauses the video when the page is left, and may refuse them until the next tap. */
  async function requestAwake(isTap: boolean) {
    try {
      if (navigator.wakeLock) {
        if (lock?.released !== false) lock = await navigator.wakeLock.request('screen');
        return;
      }
      if (isTap) video ??= createVideo();
      await video?.play();
    } catch {
      // The next tap asks again.
    }
  }

  for (const name of ['click', 'touchend']) addEventListener(name, () => requestAwake(true));
  onWake(() => requestAwake(false));
  void requestAwake(false);
}

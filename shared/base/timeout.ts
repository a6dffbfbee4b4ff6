/** Long enough for a slow host, short enough for one that hangs to be asked again soon. */
const TIMEOUT_MS = 8000;

/** Runs a request, body included, under a deadline. Chromium 87 has no `AbortSignal.timeout`. */
export async function withTimeout<T>(
  request: (signal: AbortSignal) => Promise<T>,
  ms = TIMEOUT_MS,
): Promise<T> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), ms);
  try {
    return await request(controller.signal);
  } finally {
    clearTimeout(timer);
  }
}

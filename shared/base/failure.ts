/** A request that was understood and declined. Its message is French and names the cause. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** A request that nothing answered. */
export class NoAnswer extends Error {}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Logs a failure only as it starts and as it ends, because every console line lands in OBS's log file. */
export function createOutageLog(title: string) {
  let isFailing = false;
  return {
    fail(cause: string) {
      if (!isFailing) console.error(`${title} : ${cause}`);
      isFailing = true;
    },
    recover(subject: string) {
      if (isFailing) console.info(`Rétabli : ${subject}`);
      isFailing = false;
    },
  };
}

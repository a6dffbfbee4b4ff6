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

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Logs a failure when it starts and when it ends: every console line lands in OBS's log file. */
export function createOutageLog(title: string) {
  let failing = false;
  return {
    fail(cause: string) {
      if (!failing) console.error(`${title} : ${cause}`);
      failing = true;
    },
    recover(what: string) {
      if (failing) console.info(`Rétabli : ${what}`);
      failing = false;
    },
  };
}

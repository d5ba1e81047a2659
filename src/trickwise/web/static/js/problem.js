// A refusal, or a failure to get an answer at all.

export class Problem extends Error {
  /**
   * @param {{error: string, field?: string | null, reason?: string, text?: string,
   *   position?: number, status?: number}} body
   */
  constructor(body) {
    super(body.error);
    this.body = body;
  }

  /** Whether the deals or the result that were asked of are no longer kept. */
  get isGone() {
    return this.body.status === 410;
  }

  /** Whether asking the same again could go better. */
  get mayPass() {
    const { status = 422 } = this.body;
    return status === 410 || status === 429 || status >= 500;
  }
}

/** Anything else is a fault in the page, and is thrown on. @param {unknown} error */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

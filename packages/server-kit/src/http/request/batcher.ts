import { setImmediate } from "node:timers";

/**
 * The requests of a batch wait for each other, and count against their callers' concurrency limits together. A small
 * batch keeps that wait short, and stays far below the default of `--max-concurrent`.
 */
const MAX_REQUESTS = 16;

interface Batch {
  size: number;
  started: Promise<void>;
}

/**
 * Starts the requests that arrive in one turn of the event loop together, which saves CPU time under load.
 *
 * Node would otherwise take each request from start to finish before it reads the next one, and a call passes through
 * a lot of code. Requests that start together take turns at each `await`, so the processor runs the same code several
 * times in a row. A batch never waits to fill up: it starts as soon as Node has read the input that is already there.
 */
export class Batcher {
  readonly #afterBatch: () => void;
  #open: Batch | undefined;

  /** `afterBatch` runs once every request of a batch has finished or is waiting for I/O. */
  constructor(afterBatch: () => void) {
    this.#afterBatch = afterBatch;
  }

  /** Adds a request to a batch, and resolves when that batch starts. Requests start in the order in which they joined. */
  join(): Promise<void> {
    const batch = (this.#open ??= this.#newBatch());
    if (++batch.size === MAX_REQUESTS) this.#open = undefined;
    return batch.started;
  }

  #newBatch(): Batch {
    const started = new Promise<void>((resolve) => {
      setImmediate(() => {
        this.#open = undefined;
        resolve();
      });
    });
    // Node runs all pending promise callbacks between two immediates.
    setImmediate(this.#afterBatch);
    return { size: 0, started };
  }
}

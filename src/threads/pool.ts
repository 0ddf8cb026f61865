import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Layouts, Packer } from '../join/packer.js';

/** A thread has its next input at hand while this one is busy. */
const IN_FLIGHT = 2;
/** A quarter of the default, which saves 36 MiB in each thread. */
const YOUNG_MIB = 12;

/** Each brings what its receiver must learn to unpack the value. */
export interface Message {
  value: unknown;
  layouts: Layouts;
  /** The value says what to do with the later ones, and gets no reply. */
  isSetup?: boolean;
}

export interface Task<Input, Output> {
  /** With this one. */
  threads: number;
  /** From this, another thread makes the same function as `work`: see `thread.ts`. */
  setup: object;
  work(input: Input): Output | Promise<Output>;
}

/** Further threads, which start when a task needs them. */
export class Pool {
  private readonly threads: Thread[] = [];

  constructor(private readonly packer: Packer) {}

  /**
   * Shares the inputs among the threads. Outputs come in any order. This thread does whatever another
   * one fails to do, so an error is reported as it is without threads.
   */
  async share<Input, Output>(
    { threads, setup, work }: Task<Input, Output>,
    inputs: IterableIterator<Input>,
    take: (output: Output, input: Input) => void,
  ): Promise<void> {
    while (this.threads.length < threads - 1) this.threads.push(new Thread(this.packer));
    const others = this.threads.slice(0, threads - 1);
    for (const thread of others) thread.send(setup, true);
    const failed: Input[] = [];
    const workHere = async (): Promise<void> => {
      for (const input of inputs) {
        // The replies of the other threads arrive only between two turns of the event loop.
        await setImmediate();
        take(await work(input), input);
      }
    };
    const workIn = async (thread: Thread): Promise<void> => {
      for (let next = inputs.next(); !next.done; next = inputs.next()) {
        const reply = await thread.ask(next.value);
        if (!reply) return void failed.push(next.value);
        take(reply.value as Output, next.value);
      }
    };
    const lanes = Array.from({ length: IN_FLIGHT }, () => others).flat();
    await Promise.all([workHere(), ...lanes.map(workIn)]);
    for (const input of failed) take(await work(input), input);
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.splice(0).map(({ worker }) => worker.terminate()));
  }
}

class Thread {
  readonly worker = new Worker(createRequire(import.meta.url).resolve('#thread'), {
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MIB },
  });
  private readonly told = new Map<number, number>();
  private readonly waiting: ((reply?: Message) => void)[] = [];
  private hasEnded = false;

  constructor(private readonly packer: Packer) {
    this.worker
      .on('message', (reply: Message) => {
        packer.learn(reply.layouts);
        this.waiting.shift()?.(reply);
      })
      .on('error', () => {})
      .on('exit', () => {
        this.hasEnded = true;
        for (const answer of this.waiting.splice(0)) answer();
      });
  }

  send(value: unknown, isSetup?: boolean): void {
    const layouts = this.packer.layoutsBeyond(this.told);
    this.worker.postMessage({ value, layouts, isSetup } satisfies Message);
  }

  /** No reply means that the thread has failed. */
  async ask(value: unknown): Promise<Message | undefined> {
    if (this.hasEnded) return undefined;
    this.send(value);
    return new Promise((resolve) => this.waiting.push(resolve));
  }
}

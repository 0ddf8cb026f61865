import type { Sink } from '../format.js';
import { detach } from '../lines.js';
import type { LoggedQuery } from './run.js';
import { Session } from './session.js';

/** From Hive 2, a thread's name starts with the id of the session that it serves. */
export const SESSION_ID = /^[\da-f]{8}-[\da-f-]{27} /;

interface Connection {
  user?: string;
  session: Session;
}

/** The clients in a server's log. Each has its own user and its own `set` commands. */
export class Connections {
  private readonly open = new Map<string, Connection>();

  constructor(private readonly sink: Pick<Sink, 'settingName'>) {}

  on(thread: string): Connection | undefined {
    const id = idOf(thread);
    if (id && !this.open.has(id)) this.open.set(detach(id), { session: new Session(this.sink) });
    return this.open.get(id);
  }

  /** Gives a query what the client of this thread has said so far. */
  describe(run: LoggedQuery, thread: string): void {
    const connection = this.open.get(idOf(thread));
    if (!connection) return;
    run.user ??= connection.user;
    run.settings = { ...connection.session.nextStatement().settings, ...run.settings };
  }

  close(thread: string): void {
    this.open.delete(idOf(thread));
  }
}

function idOf(thread: string): string {
  return SESSION_ID.exec(thread)?.[0] ?? '';
}

import { detach } from '../../lines.js';
import { type Message, on } from '../message.js';

/** What only HiveServer2's own log tells. */
export const SERVER_MESSAGES: Message[] = [
  on(/\[opType=EXECUTE_STATEMENT, queryId=.*, userName=([^,\]]+)/, (log, user) => {
    const connection = log.connections.on(log.thread);
    if (connection && user !== 'null') connection.user = detach(user);
  }),
  on(/executing +((?:[Ss][Ee][Tt] |[Rr][Ee][Ss][Ee][Tt]\b).*)/, (log, command) => {
    log.connections.on(log.thread)?.session.execute(detach(command));
  }),
  on(/Operation log session directory is deleted/, (log) => log.connections.close(log.thread)),
  on(/Config: mr.*, tez\(final\):tez\.queue\.name=(\S+)$/, ({ latest }, queue) => {
    if (latest && queue !== 'null') latest.queue = detach(queue);
  }),
  on(/Computed sha: \w+ for file: \S*\/hive-exec-(\d[\w.-]{0,40}?)\.jar/, (log, version) => {
    log.session.hiveVersion = detach(version);
  }),
];

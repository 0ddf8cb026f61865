import { get as getHttp, type IncomingMessage } from 'node:http';
import { get as getHttps } from 'node:https';
import { SECOND } from '../../model/units.js';
import { UserError } from '../../model/user-error.js';

const DEFAULT_TIMEOUT_SECONDS = 120;
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Reply {
  /** After redirects. */
  url: URL;
  status: number;
  message: IncomingMessage;
}

/** One GET, through redirects. Only the origin that was asked gets the credentials. */
export async function request(first: URL, authorization: string | undefined): Promise<Reply> {
  let url = first;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const message = await send(url, url.origin === first.origin ? authorization : undefined);
    const { statusCode: status = 0, headers } = message;
    if (!REDIRECTS.includes(status) || !headers.location) return { url, status, message };
    message.destroy();
    const next = URL.canParse(headers.location, url.href) && new URL(headers.location, url);
    if (!next || !/^https?:$/.test(next.protocol))
      throw new UserError('the server redirects to something that is not a web address');
    url = next;
  }
  throw new UserError(`the server redirects more than ${MAX_REDIRECTS} times`);
}

function send(url: URL, authorization: string | undefined): Promise<IncomingMessage> {
  const stated = Number(process.env.HIVE_DOCTOR_TIMEOUT);
  const seconds = stated > 0 ? stated : DEFAULT_TIMEOUT_SECONDS;
  const headers = {
    accept: 'application/json, */*;q=0.1',
    ...(authorization && { authorization }),
  };
  return new Promise((resolve, reject) => {
    let reply: IncomingMessage | undefined;
    const get = url.protocol === 'https:' ? getHttps : getHttp;
    const sent = get(url, { headers, timeout: seconds * SECOND }, (message) => {
      reply = message;
      resolve(message);
    });
    sent.on('error', reject).on('timeout', () => {
      const silence = `${url.host} sent nothing for ${seconds}s (HIVE_DOCTOR_TIMEOUT)`;
      (reply ?? sent).destroy(Object.assign(new Error(silence), { code: 'ETIMEDOUT' }));
    });
  });
}

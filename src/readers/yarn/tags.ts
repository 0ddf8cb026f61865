import { textOf } from '../values.js';

const QUERY_ID = /^\S+_\d{14}_[\da-f-]{36}$/;
const USER = 'userid=';

/** Hive 4 tags an application with the query that started it, and with the user who sent that. */
export function readTags(recorded: unknown): { queryId?: string; sender?: string } {
  const tags = textOf(recorded)?.split(',') ?? [];
  return {
    queryId: tags.find((tag) => QUERY_ID.test(tag)),
    sender: textOf(tags.find((tag) => tag.startsWith(USER))?.slice(USER.length)),
  };
}

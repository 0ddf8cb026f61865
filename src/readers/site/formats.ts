import { type Format, type Head, startIncludes } from '../format.js';
import { JOB_KEY, JSON_START } from './signs.js';

/** The lines of a prompt, then XML's declarations and comments, and then the root element. */
const ROOT =
  /^(?:[^<\n]{0,500}\n){0,30}\s*(?:(?:<\?[^>]*>|<!--(?:(?!-->).)*-->|<!DOCTYPE[^>]*>)\s*)*<configuration(?:[\s>]|\/>)/s;
/** A line above the XML, such as a prompt, says that it is a job's. */
const NAMES_JOB = /^[^<]*job_\d+_\d+_conf\.xml/;
const JOB_PROPERTY = new RegExp(`<name>(?:${JOB_KEY.source})</name>\\s*<value>[^<]`);

function isSiteXml(head: Head, path = ''): boolean {
  return (
    !/job_\d+_\d+[^/\\]*$/.test(path) &&
    startIncludes(head, '<configuration') &&
    ROOT.test(head.text) &&
    !NAMES_JOB.test(head.text) &&
    !JOB_PROPERTY.test(head.text)
  );
}

export const SITE_XML: Format = {
  name: 'site-xml',
  recognises: isSiteXml,
  load: () => import('./xml.js'),
};

const KEY_NAME = String.raw`"name"\s*:\s*"(?:hive|hiveserver2|tez|yarn|mapreduce)[._][\w.-]+"`;
/** A brace in a string, as in `${user}`, does not end the object. */
const OTHER_FIELDS = String.raw`(?:[^"{}]|"(?:[^"\\]|\\.){0,20000}"){0,500}?`;

const MANAGER_SIGNS = [
  // Ambari and EMR
  /"(?:(?:hive|tez|mapred|yarn)-site|capacity-scheduler)"/,
  // One of Ambari's configurations alone, and the /conf page of a service
  /^[^{]*\{\s*"properties(?:_attributes)?"\s*:.{0,8000}?"(?:hive|tez|yarn|mapreduce)\.[\w.-]+"/s,
  // Cloudera Manager
  /"(?:cdhVersion|roleConfigGroups|relatedName)"\s*:/,
  // A name and a value in one object, in either order
  new RegExp(`${KEY_NAME}${OTHER_FIELDS}"value"\\s*:|"value"\\s*:${OTHER_FIELDS}${KEY_NAME}`),
];

export const SITE_JSON: Format = {
  name: 'site-json',
  recognises: ({ text }) => JSON_START.test(text) && MANAGER_SIGNS.some((sign) => sign.test(text)),
  load: () => import('./json.js'),
};

/** A row of `set` or `set -v`, bare or in Beeline's frame or quotes. */
const LISTED_KEY = /^(?:\| +|['"])?(?:hive\.[\w.-]+|(?:env|system):[\w.-]+)=/gm;
/** Nobody asks for this many keys one by one. */
const LISTED_FROM = 50;
const TYPED = /^hive> set -v;\r?\n[\w.-]+=/m;

export const SET_LISTING: Format = {
  name: 'set-v',
  recognises: ({ text }) =>
    TYPED.test(text) || (text.match(LISTED_KEY)?.length ?? 0) >= LISTED_FROM,
  loadLines: () => import('./set-listing.js'),
};

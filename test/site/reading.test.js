import { describe, expect, test } from 'vitest';
import { analyze, load } from '../../src/analyze.js';
import { REPORT_FORMATS } from '../../src/report/formats.js';
import { job, stage } from '../support/builders.js';
import { folderWith, run } from '../support/cli.js';
import { modelText, property, siteXml, sourcesOf } from '../support/site.js';

const json = (value) => JSON.stringify(value, undefined, 2);
const items = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));
const padding = Object.fromEntries(
  Array.from({ length: 60 }, (_, at) => [`hive.other${at}.key${at}`, 'x']),
);
const rows = (values) => Object.entries({ ...padding, ...values }).map((row) => row.join('='));
const framed = (lines) => [
  '+----+',
  '|  set  |',
  '+----+',
  ...lines.map((line) => `| ${line}  |`),
  '+----+',
];

/** Every form in which a site's values can arrive. */
const FORMS = {
  'Hadoop XML': siteXml,
  "Hive's template": (values) =>
    `<?xml version="1.0"?>\n<?xml-stylesheet href="c.xsl"?><!-- <configuration> -->${siteXml(values).replaceAll('><value', '>\n<value')}`,
  'XML after a prompt': (values) =>
    `$ cat hive-site.xml\r\n${siteXml(values).replaceAll('\n', '\r\n')}$ `,
  'two XML files in one paste': (values) => siteXml({ 'tez.lib.uris': '/tez' }) + siteXml(values),
  'set -v': (values) => rows(values).join('\n'),
  'set -v in Beeline': (values) =>
    [
      '0: jdbc:hive2://hs2:10000> set -v;',
      ...framed(rows(values)),
      '70 rows selected (0.1 seconds)',
    ].join('\n'),
  'an Ambari blueprint': (properties) =>
    json({ configurations: [{ 'hive-site': { properties } }] }),
  'a flat Ambari blueprint': (values) => json({ configurations: [{ 'hive-site': values }] }),
  "Ambari's versions": (properties) =>
    json({
      items: [
        { type: 'hive-site', version: 2, properties },
        { type: 'hive-site', version: 1, properties: { 'hive.cbo.enable': 'true' } },
      ],
    }),
  "one of Ambari's configurations": (properties) => json({ properties }),
  "EMR's list": (Properties) => json([{ Classification: 'hive-site', Properties }]),
  "EMR's cluster": (Properties) =>
    `$ aws emr describe-cluster\n${json({ Cluster: { Configurations: [{ Classification: 'hive-site', Properties }] } })}\n[me@edge ~]$ `,
  "Cloudera Manager's full view": (values) =>
    json({
      items: items(values).map(({ name, value }, at) => ({
        name: `n${at}`,
        value,
        relatedName: name,
      })),
    }),
  "Cloudera Manager's list, with each value before its name": (values) =>
    json({ items: items(values).map(({ name, value }) => ({ value, sensitive: false, name })) }),
  "Cloudera Manager's template": (values) =>
    json({
      cdhVersion: '7.1.7',
      services: [
        {
          serviceType: 'HIVE',
          serviceConfigs: items(values).map((item) => ({
            ...item,
            name: item.name.replaceAll('.', '_'),
          })),
        },
        { serviceType: 'HIVE_LLAP', serviceConfigs: items({ hive_cbo_enable: 'true' }) },
      ],
    }),
  "Cloudera Manager's safety valve": (values) =>
    json({
      items: items({
        hive_service_config_safety_valve: Object.entries(values).map(property).join('\n'),
      }),
    }),
  "a service's page": (values) =>
    json({
      properties: Object.entries(values).map(([key, value]) => ({ key, value, isFinal: false })),
    }),
};

const SECRETS = {
  'hive.cbo.enable': 'false',
  'javax.jdo.option.ConnectionPassword': 'Hush1',
  'javax.jdo.option.ConnectionURL': 'jdbc:mysql://Hush2.example.com/hive?user=Hush3&password=Hush4',
  'fs.s3a.secret.key': 'Hush5',
  'fs.azure.account.key.Hush6.blob.core.windows.net': 'Hush7',
  'hive.server2.keystore.password': 'Hush8',
  'hive.server2.authentication.ldap.url': 'ldap://Hush9',
  'hive.exec.paralel': 'Hush10',
  'hive.tez.container.size': '1024',
  'hive.tez.java.opts': '-Xmx4g -Djavax.net.ssl.trustStorePassword=Hush11',
  'tez.am.launch.cmd-opts': ['-Dx=$', '{javax.jdo.option.ConnectionPassword}'].join(''),
};

describe.each(Object.entries(FORMS))('%s', (_, form) => {
  test('gives each finding the line of its key', async () => {
    const text = form({ 'hive.tez.container.size': '2048', 'hive.cbo.enable': 'false' });
    const { sites, queries, inputs } = await analyze(sourcesOf({ saved: text }));
    const [finding, ...others] = sites.flatMap(({ findings }) => findings);
    expect([others, queries, inputs[0].problems]).toEqual([[], [], []]);
    expect(finding).toMatchObject({ cause: 'optimisation-off', file: 'saved' });
    expect(text.split('\n')[finding.line - 1]).toMatch(/hive.cbo.enable|"n1"|safety_valve/);
  });

  test('keeps no secret, in the model or in any report', async () => {
    const query = { id: 'q', jobs: [job([stage('map', 2)], { engine: 'tez' })] };
    const files = { saved: form(SECRETS), 'run.json': modelText({ queries: [query] }) };
    const { model } = await load(sourcesOf(files));
    const report = await analyze(sourcesOf(files));
    const options = {
      width: 100,
      verbose: true,
      failOn: 'low',
      batch: { model, withTasks: (each) => each },
    };
    const outputs = [JSON.stringify(model)];
    for (const format of Object.values(REPORT_FORMATS))
      outputs.push([...(await format()).render(report, options)].join(''));
    expect(outputs[0]).toContain('-Xmx4g');
    expect(outputs.join('\n').match(/Hush\d+/gi)).toBeNull();
  });
});

test.each([
  ['XML', siteXml(SECRETS).replace('Hush1<', 'a<Hush1></b><')],
  ['XML with a bare &', siteXml(SECRETS).replace('&amp;password=', '&')],
  ['JSON', FORMS["EMR's list"](SECRETS).replace('"Hush1"', 'Hush1')],
])('the message for damaged %s does not quote it', (_, text) => {
  const cwd = folderWith({ 'hive-site': text });
  for (const command of ['analyze', 'inspect', 'defaults']) {
    const { status, stdout, stderr } = run([command, 'hive-site'], { cwd });
    expect(stderr).toContain('damaged or cut off');
    expect(stdout + stderr).not.toMatch(/Hush/);
    expect(status).toBe(2);
  }
});

test('`inspect` keeps a site whole', () => {
  const reportOf = (args, options) =>
    JSON.parse(run([...args, '--format', 'json'], options).stdout).sites;
  const input = run(['inspect', 'fixtures/site']).stdout;
  expect(reportOf(['-'], { input })).toEqual(reportOf(['fixtures/site']));
});

test("an Oozie workflow's configuration is not a site's", async () => {
  const workflow = `<workflow-app>\n${siteXml({ 'hive.cbo.enable': 'false' })}</workflow-app>`;
  expect((await analyze(sourcesOf({ 'workflow.xml': workflow }))).sites).toEqual([]);
});

test("a table's properties are not a site's", async () => {
  const metadata = json({ location: '/t', properties: { 'hive.cbo.enable': 'false' } });
  expect((await analyze(sourcesOf({ 'v1.json': metadata }))).sites).toEqual([]);
});

test('`set -v` in a console that ran a query gives only that query its settings', async () => {
  const text = [
    'hive> set -v;',
    ...rows({ 'hive.cbo.enable': 'false' }),
    'hive> select count(*) from t;',
    'Query ID = etl_20260101000000_1',
    'Starting Job = job_1700000000000_0001',
  ].join('\n');
  const { model } = await load(sourcesOf({ 'console.txt': text }));
  expect(model).toMatchObject({
    sites: [],
    queries: [{ settings: { 'hive.cbo.enable': 'false' } }],
  });
});

import { describe, expect, test } from 'vitest';
import { redact } from '../../src/secrets/redact.js';
import { tokenize } from '../../src/sql/tokens.js';
import { loadText } from '../support/tables.js';

/** `·` stands wherever blanks, line breaks or comments may. */
const STATEMENTS = [
  "select aes_decrypt·(·ssn·,·'hunter2'·) from t",
  "select AES_ENCRYPT(·coalesce(ssn,·'')·,·'hunter2') from t",
  "select aes_decrypt(unbase64(·ssn·),·unbase64·(·'hunter2'·)) from t",
  "select `aes_decrypt`(ssn,·cast(·'hunter2' as binary)) from t",
  "select aes_decrypt(ssn,·concat('hunter2',·'hunter2')) from t",
  "select aes_decrypt(ssn,·'hunter2'·||·'hunter2'·'hunter2') from t",
  "select aes_decrypt(aes_decrypt(ssn,·'hunter2'),·'hunter2') from t",
  "select aes_encrypt(regexp_replace(ssn, '[(,]', ''),·'it\\'s (hunter2') from t",
  "select aes_decrypt(ssn,·case when v = 1 then·'hunter2' else·'hunter2' end) from t",
  "select udfs.decrypt_pii(ssn,·'hunter2') from t",
  "select http(map(·'Authorization'·,·'Bearer hunter2'·)) from t",
  "select http(map('Accept', 'a',·'Authorization',·concat('Basic ',·base64('u:hunter2')))) from t",
  "select http(url,·'X-Api-Key'·,·'hunter2') from t",
  "select http(url,·'Authorization',·'hunter2') from t",
  "select http(url,·'Authorization: Bearer '·||·'hunter2') from t",
  "select http(map('Cookie',·'session=hunter2')) from t",
  "select f(named_struct('user', 'etl',·'password'·,·'hunter2')) from t",
  "select f(map('token',·sign(id,·'hunter2'))) from t",
  "select f(concat('jdbc:mysql://db/x?password=',·'hunter2')) from t",
  "create table t tblproperties (·'hive.sql.dbcp.password'·=·'hunter2'·)",
  "create table t tblproperties ('hive.sql.dbcp.password'=·'hunter2'\n'hunter2')",
  "create table t tblproperties ('kafka.consumer.basic.auth.user.info'·=·'u:hunter2')",
  "create table t tblproperties ('es.net.http.header.Authorization'·=·'Basic hunter2')",
  "alter table t set serdeproperties ('password'=·'hunter2\nhunter2 hunter2')",
  "create table t using jdbc options (url 'x', password ·'hunter2')",
  "create user u identified by ·'hunter2'",
  "select * from t where `password`·=·'hunter2'",
  "select * from t where password·==·'hunter2' or password·<>·'hunter2'",
  "select * from t where api_key in·(·'hunter2',·'hunter2')",
  "select * from t where password like ·'hunter2%'",
  "select * from t where password =·md5(concat('hunter2',·'hunter2'))",
  "select * from t where options['password']·=·'hunter2'",
  "with k as (select 'hunter2' as aes_key) select aes_decrypt(ssn, aes_key) from t, k",
];
const GAPS = [
  '',
  ' ',
  '\t',
  '\n',
  '\r\n    ',
  `\n\n${' '.repeat(60)}`,
  " -- it's (here, now\n  ",
  ' /* a, b) */ ',
];

describe.each(STATEMENTS)('%j', (statement) => {
  const layouts = GAPS.map((gap) => statement.replaceAll('·', gap));

  test('loses its secret in every layout, once and for all', () => {
    const forms = layouts.flatMap((sql) => [
      sql,
      sql.replaceAll("'", '"'),
      `FAILED: can't run: ${sql}\n\tat a.B.c(B.java:1)`,
    ]);
    for (const text of forms) {
      expect(redact(text)).not.toContain('hunter2');
      expect(redact(redact(text))).toBe(redact(text));
    }
  });

  test('loses it when it is cut off, or quoted in JSON', () => {
    const sql = statement.replaceAll('·', '\n ');
    expect(redact(JSON.stringify({ sql }))).not.toContain('hunter2');
    if (!/ as aes_key|hunter2\n/.test(sql))
      for (let end = 0; end < sql.length; end++)
        expect(redact(sql.slice(0, end))).not.toContain('hunter2');
  });

  test('keeps all but its strings', () => {
    const shape = (sql) => tokenize(sql).map(({ kind, text }) => (kind === 'string' ? '?' : text));
    for (const sql of layouts) expect(shape(redact(sql))).toEqual(shape(sql));
  });
});

test.each([
  'set fs.s3a.secret.key=\n  hunter2;',
  'set\n  fs.s3a.secret.key\n  = hunter2;',
  'fs.s3a.secret.key=\\\n  hunter2\nfs.s3a.endpoint=a',
  'password:\n  hunter2\nuser: etl',
  'client_secret: >-\n  hunter2',
  '{"password":\n  "hunter2"}',
  'Authorization:\n  Bearer hunter2',
  'Authorization: Token hunter2',
  'Cookie: JSESSIONID=hunter2; other=hunter2',
  'sqoop import --password \\\n  hunter2 --table t',
  'beeline -u jdbc:hive2://h \\\n  -n etl \\\n  -p hunter2',
  'curl http://h \\\n  -u etl:hunter2',
  "select a -- , aes_decrypt(b, 'hunter2')\nfrom t",
  "select map('a', 1, -- aes_decrypt(b, 'hunter2')\n 'b', 2)",
  String.raw`'hive.sql.query'='select aes_decrypt(b, \'hunter2\') from t'`,
  "exec('select aes_decrypt(b, ''hunter2'') from t')",
  String.raw`{"sql":"select\naes_decrypt(b,\n\"hunter2\")"}`,
  `password='${'a '.repeat(5000)}hunter2'`,
  "ParseException line 1:9 cannot recognize input near ''db.password'' '=' ''hunter2''",
  "Line 1:7 Argument type mismatch ''hunter2'': aes_decrypt only takes BINARY_GROUP types",
  "select aes_decrypt(ssn, ...hunter2') from t (Stage-1)",
])('hides the secret in %j', (text) => expect(redact(text)).not.toContain('hunter2'));

test('hides a binary key as a plan prints it', () => {
  expect(redact('aes_decrypt(ssn, 68756E7465723268756E746572326162)')).toBe(
    'aes_decrypt(ssn, ***)',
  );
});

test.each([
  "select aes_decrypt(unbase64('c2FsZQ=='), k.value), 'label' from t where day = '2024-01-01'",
  "select aes_encrypt(concat(a, '-', b), key_column) from t where c in ('x', 'y')",
  "select if(score > 50, 'pass', 'fail'), if(a, 'secret', 'public') from t",
  "select * from t where event in ('password_reset', 'login', 'forgot-password', 'token', 'x')",
  "select map('kind', 'password', 'page', 'login') from t",
  "select * from t where authorization = 'approved' and cookie = 'chocolate'",
  "select 'bearer bond', 'basic plan', 'gold' from t",
  "select 'a' as password_hint_shown, 'b' as token from t",
  "select * from t where token = lower(name) and kind = 'a'",
  'from a join b\n  on a.api_key\n   = b.api_key\n and `a`.`token` = `b`.`token`',
  "create table t (password string comment 'salted', token string comment 'visa')",
  'set hive.security.authorization.enabled=true;',
  'Authorization failed:No privilege found. Error in authorization: user etl is unknown',
  'create table t (\n\tpassword\tstring,\n\tapi_key\tvarchar(40))',
  'Enter password:\nConnected to: Apache Hive',
  'password=\nuser=etl',
  "Invalid function 'aes_decrypt', can't resolve 'ssn'",
  "Map 1 failed (see 'a', 'b') in EncryptionZoneManager",
  "\tat a.Cipher.decrypt(Cipher.java:1)\nCaused by: can't read 'a', 'b'",
])('leaves %j alone', (text) => expect(redact(text)).toBe(text));

test("an error that repeats its statement's secret loses it too", async () => {
  const { model } = await loadText(
    [
      "INFO  : Compiling command(queryId=hive_1): select f(aes_decrypt(ssn,\n 'hunter2') 'x') from t",
      "ERROR : FAILED: ParseException line 2:1 cannot recognize input near ''hunter2'' ')' ''x''",
    ].join('\n'),
  );
  expect(model.queries[0].errors[0]).toContain("near ''***'' ')' ''x''");
});

test("a job's name loses the end of its query's secret", async () => {
  const query = {
    id: 'q',
    text: "select id, name, aes_decrypt(ssn, 'long-hunter2') from t",
    jobs: [{ name: "select id, name, aes...hunter2') from t (Stage-1)" }],
  };
  const { model } = await loadText(JSON.stringify({ modelVersion: 1, queries: [query] }));
  expect(model.queries[0].jobs[0].name).toBe("select id, name, aes...***') from t (Stage-1)");
});

// Runs queries on the cluster lab, and checks that `collect` finds all that the cluster has of each
// by its id alone, and that each form of URL gives the figures of the files.
// Usage: node test/lab/collect.js [3] [4] [finished] [ids] [live] [table] [urls] [safety] [many]
import { CASES, check, finish, insideLab } from './collect/support.js';

const chosen = (all) => {
  const named = all.filter((name) => process.argv.includes(name));
  return named.length > 0 ? named : all;
};

insideLab(import.meta.url);
for (const version of chosen(['3', '4']))
  for (const name of chosen(CASES)) {
    const { run } = await import(`./collect/${name}.js`);
    await check(`Hive ${version}, ${name}`, () => run(version));
  }
finish();

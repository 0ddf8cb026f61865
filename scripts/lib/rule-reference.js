import { BUILT_IN_RULES } from '../../heuristics/index.js';
import { describeOptions } from '../../src/config/describe.js';
import { describeNeeds } from '../../src/diagnosis/needs.js';
import { prose, table } from './markdown.js';

const INTRODUCTION = `<!-- biome-ignore-all format: generated from the rules by \`node scripts/docs.js\` -->

# Rules

\`hive-doctor explain RULE\` prints the same for one rule. Options are set under \`rules\` in the
[configuration](configuration.md). Four numbers are the values at which a finding becomes low,
moderate, severe and critical; a small estimated gain [can lower the severity](configuration.md#stakes).`;

const code = (value) => `\`${JSON.stringify(value).replaceAll(',', ', ')}\``;

function section(rule) {
  const options = describeOptions(rule).map(({ name, value, small, description }) => [
    `\`${name}\``,
    code(value) + (small === undefined ? '' : `; with \`--small\`, ${code(small)}`),
    prose(description),
  ]);
  return [
    `## ${rule.id}`,
    prose(rule.explanation),
    `**Remedy.** ${prose(rule.remedy)}`,
    `**Needs.** ${prose(describeNeeds(rule))}`,
    ...(options.length > 0 ? [table(['Option', 'Default', 'Meaning'], options)] : []),
  ];
}

export function ruleReference() {
  const index = table(
    ['Rule', 'Judges a', 'Looks for'],
    BUILT_IN_RULES.map(({ id, scope, title }) => [`[${id}](#${id})`, scope, prose(title)]),
  );
  return `${[INTRODUCTION, index, ...BUILT_IN_RULES.flatMap(section)].join('\n\n')}\n`;
}

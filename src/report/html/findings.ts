import {
  type Evidence,
  formatEvidence,
  isAtLeast,
  plural,
  type Severity,
} from '../../diagnosis/api.js';
import type { Finding } from '../../diagnosis/report.js';
import { type Content, markup as html, lines, type Markup } from '../markup.js';
import { describeGain, describePlace } from '../wording.js';
import { along } from './charts/axis.js';

const MAX_FINDINGS = 40;

export function badge(severity: Severity, colour: string = severity): Markup {
  return html`<span class="badge ${colour}">${severity === 'none' ? 'no findings' : severity}</span>`;
}

/** A sentence in which backticks mark code. */
export function prose(text: string): Content {
  return text
    .split(/`([^`]+)`/)
    .map((piece, index) => (index % 2 ? html`<code>${piece}</code>` : piece));
}

export function findingList(findings: Finding[], verbose: boolean): Content {
  const families: [cause: Finding, ...symptoms: Finding[]][] = [];
  for (const finding of findings) {
    if (finding.explainedBy) families.at(-1)?.push(finding);
    else families.push([finding]);
  }
  const shown = families.slice(0, MAX_FINDINGS);
  const isMajor = ([{ severity }]: (typeof families)[number]): boolean =>
    isAtLeast(severity, 'moderate');
  const minor = shown.filter((family) => !isMajor(family));
  const omitted = families.length - shown.length;
  return [
    shown.filter(isMajor).map(card),
    minor.length > 0 &&
      html`<details ${(verbose || minor.length === shown.length) && 'open'}><summary>${plural(minor.length, 'minor finding')}</summary>${minor.map(card)}</details>`,
    omitted > 0 && html`<p class="muted">${plural(omitted, 'more finding')} not shown.</p>`,
  ];
}

function card([finding, ...symptoms]: [Finding, ...Finding[]]): Markup {
  const { severity, rule, baseline, summary, advice, statements } = finding;
  const explained = symptoms
    .slice(0, MAX_FINDINGS)
    .map(
      (symptom) =>
        html`<p class="muted">Also causes <b>${symptom.rule}</b> (${describePlace(symptom) || symptom.severity}): ${prose(symptom.summary)}</p>`,
    );
  return html`<article class="finding ${severity}">
    <header>${badge(severity)}<h3>${rule}</h3><span>${describePlace(finding)}</span>
    ${baseline && html`<span class="chip">${baseline}</span>`}<span class="gain">${describeGain(finding.gain)}</span></header>
    <p>${prose(summary)}</p>${evidenceList(finding.evidence)}${advice && html`<p>${prose(advice)}</p>`}
    ${statements.length > 0 && html`<pre>${lines(statements.join('\n'))}</pre>`}${explained}</article>`;
}

function evidenceList(evidence: Evidence[]): Content {
  const groups = evidence.filter(({ tasks }) => tasks !== undefined);
  const largest = Math.max(...groups.map(({ value }) => Number(value)));
  const bars = groups.map(
    (group) =>
      html`<span>${group.label}</span><b>${formatEvidence(group)}</b>${meter(Number(group.value), largest, group.value === largest ? 'hot' : 'main')}`,
  );
  const facts = evidence.filter(({ tasks }) => tasks === undefined);
  return [
    bars.length > 0 && html`<div class="groups">${bars}</div>`,
    factList(
      'facts',
      facts.map((row) => [row.label, formatEvidence(row)]),
    ),
  ];
}

export function meter(value: number, max: number, className = 'main'): Markup {
  return html`<span class="meter ${className}" style="width:${along(value, max, 100)}%"></span>`;
}

/** Facts without a value are left out. */
export function factList(
  className: string,
  facts: [label: string, value?: string | false][],
): Content {
  const items = facts
    .filter(([, value]) => value)
    .map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`);
  return items.length > 0 && html`<dl class="${className}">${items}</dl>`;
}

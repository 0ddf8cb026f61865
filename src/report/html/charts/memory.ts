import {
  formatBytes,
  hasOwnContainers,
  MIB,
  type QueryMetrics,
  stagesOf,
} from '../../../diagnosis/api.js';
import { engineOf } from '../../../engines/index.js';
import { type Content, markup as html } from '../../markup.js';
import { costliest, labelOf } from '../stages.js';
import { along } from './axis.js';
import { box, canvas, figure, path } from './drawing.js';

const STAGES = 12;
const HEIGHT = 16;

/** Each stage's container against the most that a task used of it. */
export function memory(query: QueryMetrics): Content {
  const known = stagesOf(query).filter(
    (stage) => stage.peakMemoryBytes && !stage.container.isAssumed && hasOwnContainers(stage),
  );
  const rows = costliest(known, STAGES).map((stage) => ({
    label: labelOf(stage),
    requested: stage.container.mb * MIB,
    used: stage.peakMemoryBytes ?? 0,
  }));
  if (rows.length === 0) return undefined;
  const max = Math.max(...rows.flatMap(({ requested, used }) => [requested, used]));
  const lanes = rows.map(({ label, requested, used }) => {
    const bars = [
      path('soft', [box(0, along(requested, max), 0, HEIGHT)]),
      path(used > requested ? 'bad' : 'main', [box(0, along(used, max), 4, HEIGHT - 8)]),
    ];
    return html`<div class="label" title="${label}">${label}</div>${canvas(label, HEIGHT, bars)}<small>${formatBytes(used)} of ${formatBytes(requested)}</small>`;
  });
  const peak = `max ${engineOf(query).peakMemory ?? 'physical memory'}`;
  return figure(
    'Container memory',
    [
      ['soft', 'requested'],
      ['main', peak],
    ],
    html`<div class="lanes figures">${lanes}</div>`,
  );
}

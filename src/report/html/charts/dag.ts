import {
  criticalPathOf,
  formatDuration,
  isAtLeast,
  plural,
  type QueryMetrics,
  stagesOf,
} from '../../../diagnosis/api.js';
import type { Finding } from '../../../diagnosis/report.js';
import { type Content, markup as html, type Markup } from '../../markup.js';
import { clip } from '../../wording.js';
import { labelOf, severityAt } from '../stages.js';
import { layOut, type Node } from './dag-layout.js';
import { figure, type LegendKey } from './drawing.js';

const MAX_STAGES = 150;
const NODE = { width: 148, height: 46 };
const PITCH = { x: 188, y: 58 };
const MARGIN = 2;

export function dag(query: QueryMetrics, findings: Finding[]): Content {
  if (stagesOf(query).length > MAX_STAGES) return undefined;
  const nodes = layOut(query);
  const lastColumn = Math.max(...nodes.map(({ column }) => column));
  // Two stages in a row need no diagram.
  if (lastColumn < 2 && nodes.every(({ inputs }) => inputs.length < 2)) return undefined;
  const left = ({ column }: Node): number => MARGIN + (lastColumn - column) * PITCH.x;
  const top = ({ row }: Node): number => MARGIN + Math.round(row * PITCH.y);
  const critical = query.jobs.flatMap((job) => criticalPathOf(job)?.stages ?? []);

  const edge = (from: Node, to: Node): Markup => {
    const [x1, y1] = [left(from) + NODE.width, top(from) + NODE.height / 2];
    const [x2, y2] = [left(to), top(to) + NODE.height / 2];
    const bend = (x1 + x2) / 2;
    const kind = to.stage.recorded.edges?.find((each) => each.from === from.stage.name)?.kind;
    const isCritical =
      critical.includes(from.stage) && critical[critical.indexOf(from.stage) + 1] === to.stage;
    return html`<path class="edge ${isCritical ? 'hot' : 'grey'} ${kind}" d="M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${x2} ${y2}"><title>${kind}</title></path>`;
  };
  const vertex = (node: Node): Markup => {
    const { taskCount, durationMs, recorded } = node.stage;
    const label = labelOf(node.stage);
    const severity = severityAt(node.stage, findings);
    const size = [
      taskCount !== undefined && plural(taskCount, 'task'),
      durationMs !== undefined && formatDuration(durationMs),
    ];
    return html`<g class="node ${isAtLeast(severity, 'moderate') && `flagged ${severity}`}" transform="translate(${left(node)} ${top(node)})">
      <title>${[label, ...(recorded.tables ?? [])].join(', ')}</title><rect width="${NODE.width}" height="${NODE.height}" rx="8"/>
      <text x="11" y="19">${clip(label, 18)}</text><text class="size" x="11" y="36">${size.filter(Boolean).join(' · ')}</text></g>`;
  };

  const width = 2 * MARGIN + lastColumn * PITCH.x + NODE.width;
  const height = Math.max(...nodes.map(top)) + NODE.height + MARGIN;
  const keys: LegendKey[] = [['hot', 'critical path']];
  if (nodes.some(({ stage }) => stage.recorded.edges?.some(({ kind }) => kind === 'broadcast')))
    keys.push(['dashed', 'broadcast']);
  const edges = nodes.flatMap((to) => to.inputs.map((from) => edge(from, to)));
  return figure(
    'DAG',
    keys,
    html`<div class="scroll"><svg class="dag" role="img" aria-label="The stages, from left to right" viewBox="0 0 ${width} ${height}" style="max-width:${width}px;min-width:${Math.round(0.7 * width)}px">${edges}${nodes.map(vertex)}</svg></div>`,
  );
}

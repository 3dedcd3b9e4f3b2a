import { loadAhead, onDemand } from '../python/on-demand';
import { spans } from '../python/modules/pendulum/on-demand';
import { LIBRARY_FACTS } from '../python/recorded-library';
import { codecs, formats, literalReader } from '../python/text/on-demand';
import { dateReader } from '../python/time/on-demand';
import { tablesNear } from '../python/time/zone-files';
import type { Scenario } from '../scenario/scenario';
import { loader } from './load/on-demand';
import { connectionReader } from './objects/on-demand';
import { RECORDINGS } from './versions/recordings';
import { DEFAULT_VERSION } from './versions/releases';

// A render finds what it lacks one file at a time, and each costs a round trip. This asks for them all at once, going
// by the scenario's text. A wrong guess costs only time. Nothing here may import the engine, which is still on its way.

const TAG = /\{[{%][^{}]*/g;
const OBJECT_NAME = /(?<![\w.])(ti|task|task_instance|dag|dag_run|conn|conf)\s*[.[]/;
const FORMATTING = /\|\s*format\b|\.format\([^'"]|['"] ?% /;
const DATE_READING = /ds_format|strptime/;
const DATE_DIFFERENCE = /(date|start|end|\))\s*-\s*(?!macros\.(timedelta|dateutil))[a-z]|\.diff/;
const ZONE_NAME = /\b(Africa|America|Asia|Atlantic|Australia|Etc|Europe|Pacific|US)\/\w+/g;

const imports = onDemand(() => import('./load/imports-ahead'));

/** Takes the fields of a link before they have been checked, and may throw for those of a wrong type. */
export function loadAheadFor(scenario: Scenario): void {
  const { airflow = DEFAULT_VERSION, files = {}, dagPath, operator } = scenario;
  const recording = RECORDINGS[airflow];
  const python = scenario.dagFile ?? (dagPath ? files[dagPath] : scenario.python) ?? '';
  const template = typeof scenario.template === 'string' ? scenario.template : JSON.stringify(scenario.template);
  const text = [template, scenario.templateJson, python].join('\n');
  const tags = text.match(TAG)?.join(' ') ?? '';
  const connections = JSON.stringify(scenario.connections ?? {});
  const runsPython = !!python || (operator ?? 'BashOperator') !== 'BashOperator';

  if (runsPython) {
    loadAhead(() => imports().loadImportsAhead(python, airflow));
    loadAhead(loader);
    loadAhead(LIBRARY_FACTS[recording.python]);
  }
  loadAhead(recording.classes);
  if (recording.settings) loadAhead(recording.settings);
  if (runsPython || OBJECT_NAME.test(tags)) loadAhead(recording.objects);
  if (connections !== '{}') loadAhead(connectionReader);
  if (FORMATTING.test(tags)) loadAhead(formats);
  if (DATE_DIFFERENCE.test(tags)) loadAhead(spans);
  if (scenario.native) loadAhead(literalReader);
  if (/encode/.test(tags) || connections.includes('%')) loadAhead(codecs);
  if (DATE_READING.test(text)) loadAhead(dateReader);
  for (const zone of new Set(`${scenario.timezone} ${text}`.match(ZONE_NAME)))
    loadAhead(() => tablesNear(zone, recording.zones));
}

import type { Outcome } from '../../airflow/outcome';
import type { Render } from '../../airflow/render';
import type { HeldString, TaskField, Untemplated } from '../../airflow/task/definition';
import { fileEnding } from '../../airflow/task/fields';
import type { Simulation } from '../../airflow/task/simulation';
import { jinjaIn, stringsIn } from '../../airflow/task/strings';
import type { Source } from '../../jinja/template';
import type { Trace } from '../trace';

/** A string with Jinja in an object of a template field, which rendering passed over. */
export interface PassedOver extends HeldString {
  field: string;
  source: Source;
}

/** The strings of a task that a hint could be about. */
export interface Subjects {
  /** Those of its template fields, as they were before the render. */
  templates: Source[];
  /** Those that Airflow takes for the names of files. */
  fileNames: { source: Source; ending: string }[];
  untemplated: Untemplated[];
  passedOver: PassedOver[];
}

/** Whether a field was rendered to its end. An object in it may still have no text that we could show. */
const isRendered = (outcome: Outcome) =>
  'text' in outcome || ('unsupported' in outcome && outcome.unsupported.startsWith('the text of'));

const isMissingFile = (text: string, outcome: Outcome) =>
  'error' in outcome && outcome.error === 'TemplateNotFound' && outcome.message.includes(text);

export function subjectsOf({ written, fields }: Render, { definition, scenario }: Simulation, trace: Trace): Subjects {
  const subjects: Subjects = { templates: [], fileNames: [], untemplated: [], passedOver: [] };
  const hasOwnSyntax = scenario.native || Object.keys(scenario.jinjaOptions).length > 0;
  function add(text: string, field: TaskField): void {
    const ending = fileEnding(text, field.renderedLater ?? scenario);
    if (ending !== undefined) subjects.fileNames.push({ source: field.sourceOf(text), ending });
    else if (hasOwnSyntax || text.includes('{')) subjects.templates.push(field.sourceOf(text));
  }

  // Objects are rendered in place, so only the trace still has the strings of theirs that were reached.
  for (const { source } of trace.renderings)
    if (source.name === null && source.text.includes('{')) subjects.templates.push(source);
  const results = new Set(trace.renderings.map(({ result }) => result));
  for (const [field, value = null] of written ?? []) {
    for (const text of stringsIn(value, definition.isResolved)) add(text, field);
    const outcome = fields?.find(({ name }) => name === field.name)?.outcome;
    for (const held of definition.heldStrings?.(value) ?? []) {
      if (!outcome || results.has(held.text) || definition.isResolved?.(value)) continue;
      const hasJinja = jinjaIn(held.text).length > 0;
      if (hasJinja && isRendered(outcome))
        subjects.passedOver.push({ ...held, field: field.name, source: field.sourceOf(held.text) });
      else if (hasJinja || isMissingFile(held.text, outcome)) add(held.text, field);
    }
  }
  const sources = [...subjects.templates, ...subjects.fileNames.map(({ source }) => source)];
  return { ...subjects, untemplated: definition.untemplated?.(sources) ?? [] };
}

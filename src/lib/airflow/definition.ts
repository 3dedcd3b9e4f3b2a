import type { Environment } from '../jinja/environment';
import type { Observer } from '../jinja/observer';
import type { Source } from '../jinja/template';
import type { Value } from '../python/value';
import type { Outcome } from './outcome';
import type { Place } from './place';

export interface RenderedField {
  name: string;
  outcome: Outcome;
  /** Otherwise Airflow leaves it as it is. */
  isTemplate: boolean;
  /** Whether it holds only the operator's default. */
  isUnset: boolean;
  /** From `template_fields_renderers`, or else from the name of its file. */
  language?: string;
  /** Its argument in the DAG file. */
  place?: Place;
}

export interface TaskRender {
  outcome: Outcome;
  value?: Value;
  maskedValue?: Value;
  /** Every template field, where the task has more than the one that is typed. */
  fields?: RenderedField[];
}

export interface TaskSummary {
  id: string;
  dagId: string;
  operator: string;
  place: Place;
  /** Whether any of its fields holds Jinja or names a file. */
  hasTemplates: boolean;
  isMapped: boolean;
}

/** What a DAG file defines, for showing to people. */
export interface Outline {
  tasks: TaskSummary[];
  /** The index of the chosen task, or -1. */
  chosen: number;
  /** What the chosen task's DAG sets, as names and Python text. */
  settings: [name: string, text: string][];
}

export interface Untemplated {
  name: string;
  source: Source;
  operator: string;
  templateFields: string[];
}

/** What users' Python or a picked operator changes about the plain DAG with its one BashOperator. */
export interface Definition {
  dag?: Value;
  task?: Value;
  /** What `macros` holds for each plugin, by the plugin's name. */
  plugins?: ReadonlyMap<string, Value>;
  /** An attribute that it decides. `owner` is the key of a class, or `context`. */
  attribute?(owner: string, name: string): Value | undefined;
  adjust?(environment: Environment): void;
  /** Renders the task's fields, in place of the scenario's template. */
  render?(observer?: Observer): TaskRender;
  /** Every string in those fields. */
  templates?(): Source[];
  /** The strings with Jinja in them among the task's other arguments. */
  untemplated?(): Untemplated[];
  /** Why the task's template fields are only assumed. */
  assumed?: string;
  outline?: Outline;
}

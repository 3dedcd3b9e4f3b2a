import type { Environment } from '../../jinja/environment';
import type { Resolver } from '../../jinja/runtime/scope';
import type { Source } from '../../jinja/template';
import type { Dict } from '../../python/builtins/dict';
import type { Opaque } from '../../python/opaque';
import type { Value } from '../../python/value';
import type { FullScenario } from '../../scenario/scenario';
import type { DeclaredAssets } from '../assets/declared';
import type { Place } from '../place';
import type { Schedule } from '../run/walk';
import type { Simulation } from './simulation';

/** The field that names an instance of a mapped task. */
export const LABEL_FIELD = 'map_index_template';

/** As many as Airflow makes from one XCom. */
export const MAX_LISTED_INSTANCES = 1024;

/** For a field such as `on_failure_callback.text`, the callback that it belongs to. */
export const callbackNameIn = (field: string) =>
  /^((?:dag\.)?on_\w+_callback(?:\[\d+\])?|email)\.\w+$/.exec(field)?.[1];

export interface FieldSummary {
  name: string;
  /** Otherwise Airflow leaves it as it is. */
  isTemplate: boolean;
  /** Whether it holds only the operator's default. */
  isUnset: boolean;
  /** From `template_fields_renderers`, or else from the name of its file. */
  language?: string;
  /** Its argument in the DAG file. */
  place?: Place;
}

export interface TaskField extends FieldSummary {
  read(): Value;
  write(value: Value): void;
  /** A string of this field, with where it was written. */
  sourceOf(text: string): Source;
  renderedLater?: LaterRender;
  /** Whether it is rendered only for what a callback can see of it. */
  isHidden?: boolean;
}

/** How a field renders that is none of the operator's template fields. */
export interface LaterRender {
  templateExt: string[];
  /** Moves the task instance on to when that happens, and gives the context then. */
  begin(simulation: Simulation): Resolver;
}

export interface Untemplated {
  name: string;
  source: Source;
  operator: string;
  templateFields: string[];
  /** Whether it comes from `default_args`. */
  isDefault?: boolean;
  /** Whether the operator's own code may render it once the task runs. */
  mayBeRenderedLater?: boolean;
  /** The known operator whose argument it is. Another release of that may render it. */
  recorded?: { operator: string; release: string };
}

/** A string in an attribute of an object, whose class is `holder`. */
export interface HeldString {
  text: string;
  holder: string;
  attribute: string;
}

/** Renders what is no string, list or dict. `isWholeField` is false for an item of a container. */
export type ObjectRenderer = (value: Value, render: (item: Value) => Value, isWholeField: boolean) => Value;

/** A task with its DAG, as the later stages see it, whether it was typed, picked or loaded from a file. */
export interface TaskDefinition {
  /** The fields of the scenario that the task and its DAG decide. */
  decided: Partial<FullScenario>;
  /** In the order that Airflow renders them. */
  fields: TaskField[];
  schedule(): Schedule | Opaque;
  /** What the context's `params` start from. */
  params(): Dict | Opaque;
  /** Which instance of a mapped task it is. */
  mapIndex?: number;
  /** How many instances the scheduler makes, and how many items there are to map over. */
  counts?: { scheduled: number; meant: number };
  assets?(): DeclaredAssets;
  /** Whether its operator is made on the worker, too late for the steps that follow the loading of a file. */
  isUnmapped?: boolean;
  /** Whether a value came from what the task is mapped over at run time, and so is not rendered. */
  isResolved?(value: Value): boolean;
  /** Strings with Jinja that came from an XCom or a mapped group's argument. It fills as the fields render. */
  unrendered?: { text: string; isFromXCom: boolean }[];

  /** The Python objects, where they are not the plain DAG and its one BashOperator. */
  dag?: Value;
  task?: Value;
  /** An attribute that it decides. `owner` is the key of a class, or `context`. */
  attribute?(owner: string, name: string): Value | undefined;
  adjust?(environment: Environment): void;
  /** Raises what Airflow does before it renders any field. */
  check?(): void;
  /** The operator's `prepare_template`. */
  prepare?(): void;
  renderObject?: ObjectRenderer;
  heldStrings?(value: Value): HeldString[];
  /** The names of the operator's class and its bases. */
  operatorNames?: string[];
  /** The strings with Jinja in them among the task's other arguments, given those of its template fields. */
  untemplated?(templates: Source[]): Untemplated[];
  /** Whether what is now being rendered comes after the task's own work, as a notifier does. */
  hasRun?(): boolean;
  /** Sentences on what is only assumed of the operator. */
  assumedOfOperator?: string;
}

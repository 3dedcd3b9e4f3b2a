import type { Instance } from '../../python/interpreter/instance';
import type { CallSite } from '../../python/interpreter/session';
import type { Opaque } from '../../python/opaque';
import { PyObject, type Keywords, type Value } from '../../python/value';
import { installation } from '../installation';
import type { AirflowVersion } from '../versions/releases';
import type { OperatorFacts } from '../operators/facts';
import type { ExpandInput } from '../mapping/expand-input';
import type { Simulation } from '../task/simulation';
import { LOAD_RULES, type LoadRules } from '../versions/loading';
import type { Mapping } from './mapping';
import type { UncertainId } from './uncertain-ids';

export interface Dag {
  object: Instance;
  id: string;
  /** Its constructor's arguments. */
  given: Keywords;
  site: CallSite;
  tasks: Map<string, Task>;
  groupIds: Set<string>;
  /** For each id that has been given a suffix such as `__1`, the highest so far. */
  suffixes: Map<string, number>;
  /** The ids, less any suffix, of the tasks and groups that it may not have. */
  uncertainIds: Map<string, UncertainId>;
  /** Why nothing is known of it, for one that came from elsewhere. */
  unknown?: Opaque;
  /** Its `default_args`, where they are not known and so may hold params. */
  unknownDefaults?: Opaque;
  /** What its subclass does in its own way, where that bears on rendering. */
  overridden?: Opaque;
}

export interface Group {
  object: Instance;
  /** With the ids of the groups around it, where they are prefixes. */
  id: string;
  prefix: string;
  defaults: Value[];
  tasks: Task[];
  parent?: Group;
  /** Why its tasks cannot be rendered. */
  unknown?: Opaque;
  /** Whether it or a group around it is mapped. */
  isMapped?: boolean;
  expandInput?: ExpandInput;
}

export interface Task {
  object: Instance;
  /** As written, where it is opaque. */
  id: string;
  operator: string;
  dag?: Dag;
  /** The calls that made it, the innermost first. */
  sites: CallSite[];
  /** The arguments of its outermost constructor. */
  given: Keywords;
  /** Of the nearest operator in its ancestry that is known. */
  facts?: OperatorFacts;
  upstream: Set<Task>;
  downstream: Set<Task>;
  /** Whether it may have neighbours besides those. */
  hasUnknownEdges?: boolean;
  weightRule?: string;
  /** Why its id is only as written. */
  unknownId?: Opaque;
  group?: Group;
  /** Whether it or a group around it is mapped. */
  isMapped?: boolean;
  mapping?: Mapping;
  /** For the operator of one instance, the mapped task whose place it takes. */
  mappedFrom?: Task;
  isAssumed?: boolean;
  /** Whether the unknown call that it stands for may be no operator's at all. */
  mayNotExist?: boolean;
  /** The arguments that its constructor may refuse, for all that the recorded trials tell. */
  uncheckedArguments?: string[];
  /** Whether it is the scenario's picked operator, and so belongs to the typed DAG. */
  isPicked?: boolean;
  /** Whether `@task` made it, so that its call's arguments are its fields. */
  isDecorated?: boolean;
  /** Why its fields cannot be rendered. */
  unknown?: Opaque;
}

/** The argument that gives a new task its `mappedFrom`. */
export const FROM_MAPPED = '_airflow_from_mapped';

/** What a file's Python has defined so far. */
export class Registry {
  readonly rules: LoadRules;
  readonly dags = new Map<Value, Dag>();
  readonly groups = new WeakMap<object, Group>();
  /** By the task's object, or by an XComArg that refers to it. */
  readonly tasks = new WeakMap<object, Task>();
  readonly openDags: Dag[] = [];
  readonly openGroups: Group[] = [];
  /** How many `with` blocks of setup and teardown tasks are open. */
  openSetups = 0;
  /** The values that are worked out when a field that holds them renders. */
  readonly resolvers = new WeakMap<object, (simulation: Simulation) => Value>();
  /** What `macros` holds for each plugin, by the plugin's name. */
  readonly plugins = new Map<string, Value>();
  readonly #made = new Map<string, unknown>();

  constructor(version: AirflowVersion) {
    this.rules = LOAD_RULES[version];
  }

  once<T>(key: string, make: () => T): T {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key) as T;
  }

  /** The tasks of every DAG, once the file has loaded. */
  listTasks(): Task[] {
    return this.once('tasks', () => [...new Set(this.dags.values())].flatMap((dag) => [...dag.tasks.values()]));
  }
}

/** The registry of the call that is under way. */
export const registry = (): Registry => installation().registry!;

export const findTask = (value: Value) => (value instanceof PyObject ? registry().tasks.get(value) : undefined);
export const groupOf = (value: Value) => (value instanceof PyObject ? registry().groups.get(value) : undefined);

/** Makes a class, or anything else that a file may change, once for each load. */
export const perLoad =
  <T>(key: string, make: () => T) =>
  () =>
    registry().once(key, make);

import type { Instance } from '../../python/interpreter/instance';
import type { CallSite } from '../../python/interpreter/session';
import type { Opaque } from '../../python/opaque';
import { runtime } from '../../python/runtime';
import type { Keywords, Value } from '../../python/value';
import type { OperatorFacts } from '../operators/facts';
import type { Simulation } from '../task/simulation';
import { LOAD_RULES, type LoadRules } from '../versions/loading';

export interface Dag {
  object: Instance;
  id: string;
  /** Its constructor's arguments. */
  given: Keywords;
  site: CallSite;
  tasks: Map<string, Task>;
  groupIds: Set<string>;
  /** Why nothing is known of it, for one that came from elsewhere. */
  unknown?: Opaque;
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
  isMapped?: boolean;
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
  isMapped?: boolean;
  isAssumed?: boolean;
  /** Whether `@task` made it, so that its call's arguments are its fields. */
  isDecorated?: boolean;
  /** Why its fields cannot be rendered. */
  unknown?: Opaque;
}

/** What the Python of one render has defined so far. */
export class Registry {
  readonly rules: LoadRules;
  readonly dags = new Map<Value, Dag>();
  readonly groups = new Map<Value, Group>();
  /** By the task's object, or by an XComArg that refers to it. */
  readonly tasks = new Map<Value, Task>();
  readonly openDags: Dag[] = [];
  readonly openGroups: Group[] = [];
  /** How many `with` blocks of setup and teardown tasks are open. */
  openSetups = 0;
  /** The values that are worked out when a field that holds them renders. */
  readonly resolvers = new Map<Value, () => Value>();
  readonly plugins = new Map<string, Value>();

  constructor(readonly simulation: Simulation) {
    this.rules = LOAD_RULES[simulation.scenario.airflow];
  }
}

declare module '../../python/runtime' {
  interface Runtime {
    registry?: Registry;
  }
}

/** The registry of the call that is under way. */
export const registry = (): Registry => runtime.registry!;

export const startRegistry = (simulation: Simulation) => (runtime.registry = new Registry(simulation));

/** Makes a class, or anything else that a file may change, once for each render. */
export const perRender =
  <T>(key: string, make: () => T) =>
  () =>
    registry().simulation.once(key, make);

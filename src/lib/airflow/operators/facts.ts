import { onDemand } from '../../python/on-demand';
import type { AirflowVersion } from '../../scenario/scenario';
import { unpackFacts, type PackedFacts, type PackedOperator } from './packed';

export interface FieldFacts {
  /** The attribute in `template_fields`. */
  name: string;
  /** The constructor argument that sets it, if any. */
  argument: string | null;
  /** The Python literal that it holds when the argument is left out. Null if required, no literal, or not constant. */
  unset: string | null;
  /** The kinds that the constructor stores unchanged, of `str list tuple dict int none empty` (`''`, `[]`, `{}`). */
  keeps: string;
  /** From `template_fields_renderers`. */
  renderer?: string;
  /** Other arguments that change what it holds, so a template in one of them may well be rendered. */
  changedBy?: string[];
  /** What holds when none of `changedBy` is given. `unset` and `keeps` above hold in any case. */
  alone?: { unset: string | null; keeps: string };
}

export interface OperatorFacts {
  name: string;
  /** The class's own name, where `name` is an alias: 2.10's `DummyOperator` is `EmptyOperator`. */
  className?: string;
  /** Where it can be imported from, the usual module first. */
  modules: string[];
  /** In `template_fields` order. */
  fields: FieldFacts[];
  /** `template_ext`, as an instance has it. */
  extensions: string[];
  /** The named constructor parameters up the class chain, without BaseOperator's. Empty if not known in full. */
  parameters: string[];
  /** The parameters without a default. */
  required: string[];
  /** It overrides a step of rendering in a way that changes field values. */
  ownRendering?: true;
  /** Where known, the arguments that turn `ownRendering` on. Without them it renders as any operator does. */
  ownRenderingWith?: string[];
  /** For an operator that the oracle does not hold, the source that was read. */
  checkedAgainst?: string;
}

export interface DecoratorFacts {
  /** The name of the operator's class. */
  name: string;
  fields: string[];
  extensions: string[];
  parameters: string[];
}

export interface AirflowFacts {
  /** Two classes of one name have an entry each, the usual one first. */
  operators: OperatorFacts[];
  /** Names for the picker. */
  popular: string[];
  /** By the name after `@task.`, and `''` for `@task` itself. */
  decorators: Record<string, DecoratorFacts>;
  baseParameters: string[];
  /** In positional order, with `*` where the keyword-only ones begin. */
  dagParameters: string[];
  /** The topmost modules that only other versions have, each with its `ModuleNotFoundError` message. */
  missingModules: Record<string, string>;
  /** By module, the classes and functions that only other versions offer there. */
  missingNames: Record<string, string[]>;
  /** For those modules, the place that `ImportError` names after 1.10: in site-packages, or `unknown location`. */
  moduleLocations: Record<string, string>;
}

function load(recorded: () => Promise<{ default: unknown }>, providers: () => Promise<PackedOperator[]>) {
  return onDemand(async () => {
    const [facts, others] = await Promise.all([recorded(), providers()]);
    return unpackFacts(facts.default as PackedFacts, others);
  });
}

const FACTS: Record<AirflowVersion, () => AirflowFacts> = {
  '1.10': load(
    () => import('../recorded/operators-1.10.json'),
    async () => [],
  ),
  '2.10': load(
    () => import('../recorded/operators-2.10.json'),
    async () => (await import('./providers')).AIRFLOW_2_PROVIDERS,
  ),
  '3.1': load(
    () => import('../recorded/operators-3.1.json'),
    async () => (await import('./providers')).AIRFLOW_3_PROVIDERS,
  ),
};

export function airflowFacts(version: AirflowVersion): AirflowFacts {
  return FACTS[version]();
}

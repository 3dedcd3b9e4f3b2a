import { own } from '../../scenario/scenario';
import type { AirflowVersion } from '../versions/releases';
import { coreFile, fileOf, providerOf, splitPath } from './files';
import { argumentsIn, branchOf, type Formula } from './formulas';
import { ancestryOf, findClass, formulaOf, type RecordedClass } from './recorded';

export interface FieldFacts {
  /** The attribute in `template_fields`. */
  name: string;
  /** The constructor argument that sets it, if one does. */
  argument: string | null;
  /** Other arguments that change what it holds, so a template in one of them may well be rendered. */
  changedBy: string[];
  /** From `template_fields_renderers`. */
  renderer?: string;
}

export interface OperatorFacts {
  name: string;
  /** Where it is defined. */
  module: string;
  /** `core`, `contrib` or an id such as `cncf.kubernetes`. */
  provider: string;
  /** Of the provider, or of Airflow for its own. */
  providerVersion: string;
  isNotifier: boolean;
  /** In `template_fields` order. */
  fields: FieldFacts[];
  /** `template_ext` */
  extensions: string[];
  /** The named constructor parameters up the class chain, without BaseOperator's. */
  parameters: string[];
  required: string[];
  recorded: RecordedClass;
}

/** A recorded parameter that stands for any keyword which a constructor takes without naming it. */
export const OTHER_KEYWORDS = 'any_other_keyword';

/** `template_fields` or `template_ext` as an instance has it, where a constructor sets it to a constant. */
function instanceNames(formula: Formula): string[] | undefined {
  const branch = branchOf(formula, { value: () => null, kind: () => 'unset' });
  return Array.isArray(branch) && branch[0] === '=' ? (branch[1].match(/(?<=')[^', ]+(?=')/g) ?? []) : undefined;
}

function fieldFacts(recorded: RecordedClass, name: string): FieldFacts {
  const read = [...argumentsIn(formulaOf(recorded, name)), ...(own(recorded.causes, name) ?? [])];
  const causes = [...new Set(read)].filter((each) => Object.hasOwn(recorded.parameters, each));
  const namesake = [name, name.replace(/^_/, '')].find((each) => Object.hasOwn(recorded.parameters, each));
  const argument = namesake ?? (causes.length === 1 ? causes[0] : null);
  const renderer = own(recorded.renderers, name);
  return { name, argument, changedBy: causes.filter((each) => each !== argument), ...(renderer && { renderer }) };
}

function describe(version: AirflowVersion, recorded: RecordedClass): OperatorFacts {
  const [module, name] = splitPath(recorded.path);
  const fields = instanceNames(formulaOf(recorded, 'template_fields')) ?? recorded.fields;
  return {
    name,
    module,
    provider: providerOf(version, module)!,
    providerVersion: fileOf(version, module)!.version,
    isNotifier: ancestryOf(version, recorded).some(({ path }) => path.endsWith('.BaseNotifier')),
    fields: fields.map((field) => fieldFacts(recorded, field)),
    extensions: instanceNames(formulaOf(recorded, 'template_ext')) ?? recorded.extensions,
    parameters: Object.keys(recorded.parameters).filter((parameter) => parameter !== OTHER_KEYWORDS),
    required: recorded.required.flat(),
    recorded,
  };
}

const described = new WeakMap<RecordedClass, OperatorFacts>();

/** The operator or notifier that a dotted path imports. Like all here, it loads on demand: see `whenLoaded`. */
export function operatorFacts(version: AirflowVersion, path: string): OperatorFacts | undefined {
  const recorded = findClass(version, path);
  if (recorded && !described.has(recorded)) described.set(recorded, describe(version, recorded));
  return recorded && described.get(recorded);
}

/** The operator behind a task decorator, by the name after `@task.`. */
export function decoratorFacts(version: AirflowVersion, name: string): OperatorFacts | undefined {
  const path = own(coreFile(version).decorators, name);
  return path === undefined ? undefined : operatorFacts(version, path);
}

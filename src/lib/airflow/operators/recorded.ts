import { own } from '../../scenario/scenario';
import type { AirflowVersion } from '../versions/releases';
import { fileOf, splitPath, type PackedClass } from './files';
import type { Formula, Kinds } from './formulas';

export interface Refusal {
  /** The kinds that these arguments must all have. */
  when: Record<string, Kinds>;
  /** Absent where only some values of those kinds are refused. */
  error?: string;
  /** Absent where the trials could not tell it. */
  message?: Formula;
}

/** What trials showed of a class and of its whole chain of constructors. */
export interface RecordedClass {
  path: string;
  /** Those that are operators or notifiers. BaseOperator and BaseNotifier have none. */
  bases: string[];
  fields: string[];
  extensions: string[];
  renderers: Record<string, string>;
  /** `custom_operator_name` */
  operatorName?: string;
  /** The steps of rendering that it defines itself. */
  overrides: string[];
  /** Each with its default, where that is a literal. */
  parameters: Record<string, string | null>;
  /** For a notifier, the parameters that may be given without a name. */
  positional: string[];
  /** By constructor in the chain, since each reports only its own. */
  required: string[][];
  /** The arguments that it gives its parent itself, with Python's message for giving one again. */
  fixed: Record<string, string>;
  /** The parameters that it takes out of `**kwargs`, which `default_args` therefore never give. */
  popped: string[];
  /** The kinds of text that it looks for in an argument: `=whole`, `^start`, `$end` or `~part`. */
  choices: Record<string, string[]>;
  /** All but those that hold the argument of their name. */
  attributes: Record<string, Formula>;
  /** For a template field whose formula has gaps, the arguments that change it. */
  causes: Record<string, string[]>;
  /** In the order that the constructor checks them. */
  refusals: Refusal[];
  /** It accepted none of the samples, so nothing is known of its attributes. */
  isUntried: boolean;
}

const INHERITED = {
  fields: [],
  extensions: [],
  renderers: {},
  operatorName: undefined,
  parameters: {},
  required: [],
  fixed: {},
  popped: [],
  choices: {},
  attributes: {},
  causes: {},
  refusals: [],
} satisfies Partial<RecordedClass>;

function overlaid<T>(inherited: Record<string, T>, changed?: Record<string, T> | null, dropped: string[] = []) {
  return Object.fromEntries(Object.entries({ ...inherited, ...changed }).filter(([name]) => !dropped.includes(name)));
}

function unpack(version: AirflowVersion, path: string, { dropped, ...packed }: PackedClass): RecordedClass {
  const base = packed.bases ? findClass(version, packed.bases[0])! : INHERITED;
  const changed = Object.entries(packed).map(([fact, value]) => [fact, value ?? own<unknown>(INHERITED, fact)]);
  return {
    ...base,
    path,
    bases: [],
    overrides: [],
    positional: [],
    isUntried: false,
    ...Object.fromEntries(changed),
    parameters: overlaid(base.parameters, packed.parameters, dropped?.parameters),
    attributes: overlaid(base.attributes, packed.attributes, dropped?.attributes),
  };
}

const unpacked = new WeakMap<PackedClass, RecordedClass>();

/** The class that a dotted path imports. It loads the class's provider and those of its bases. */
export function findClass(version: AirflowVersion, path: string): RecordedClass | undefined {
  const { classes = {}, aliases = {} } = fileOf(version, splitPath(path)[0]) ?? {};
  const packed = own(classes, path);
  if (!packed) return own(aliases, path) ? findClass(version, aliases[path]) : undefined;
  if (!unpacked.has(packed)) unpacked.set(packed, unpack(version, path, packed));
  return unpacked.get(packed);
}

/** The class and all its bases, the nearest first. */
export function ancestryOf(version: AirflowVersion, recorded: RecordedClass): RecordedClass[] {
  return [...new Set([recorded, ...recorded.bases.flatMap((base) => ancestryOf(version, findClass(version, base)!))])];
}

export function formulaOf({ attributes, parameters }: RecordedClass, name: string): Formula {
  if (Object.hasOwn(attributes, name)) return attributes[name];
  return Object.hasOwn(parameters, name) && name;
}

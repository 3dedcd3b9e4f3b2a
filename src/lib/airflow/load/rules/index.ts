import type { Instance } from '../../../python/interpreter/instance';
import { oncePer } from '../../../python/once-per';
import { Opaque } from '../../../python/opaque';
import type { Keywords, Value } from '../../../python/value';
import { own } from '../../../scenario/scenario';
import { installation } from '../../installation';
import type { OperatorFacts } from '../../operators/facts';
import { splitPath } from '../../operators/files';
import { ancestryOf, type RecordedClass } from '../../operators/recorded';
import type { ConstructorCall } from '../recorded-constructor';
import { AMAZON_RULES } from './amazon';
import { HIVE_RULES } from './hive';
import { cloud, isCloudPath } from './on-demand';
import { PYTHON_RULES } from './python';
import { SQL_CHECK_RULES } from './sql-checks';
import { SQL_RULES } from './sql';
import { STATE_RULES } from './states';

/** What trials cannot tell of an operator. It holds for subclasses too, and covers any steps of rendering it overrides. */
export interface Rule {
  /** The arguments whose values `construct` checks, where trials saw only that some are refused. */
  checks?: string[];
  /** Whether, given these arguments, it takes for itself the keywords that it does not name. */
  takesOthers?(keywords: Keywords): boolean;
  /** Runs once the recorded attributes are set. */
  construct?(call: ConstructorCall): void;
  /** `prepare_template`, which runs once file names have been replaced by the files' text. */
  prepare?(self: Instance): void;
  /** The attributes that it renders of an object without `template_fields`. */
  nestedFields?(value: Value): string[] | undefined;
}

/** By the name of the class. */
export type Rules = Record<string, Rule>;

const RULES = new Map(
  Object.entries<Rule>({
    ...AMAZON_RULES,
    ...HIVE_RULES,
    ...PYTHON_RULES,
    ...SQL_CHECK_RULES,
    ...SQL_RULES,
    ...STATE_RULES,
    // It adds a filter to an environment of its own, but a worker renders in the DAG's.
    PsrpOperator: {},
  }),
);

const nameOf = ({ path }: RecordedClass) => splitPath(path)[1];
const ruleOf = (recorded: RecordedClass) =>
  RULES.get(nameOf(recorded)) ?? (isCloudPath(recorded.path) ? own(cloud().CLOUD_RULES, nameOf(recorded)) : undefined);
const ancestry = oncePer((recorded: RecordedClass) => ancestryOf(installation().profile.version, recorded));
const rulesOf = oncePer((recorded: RecordedClass) => [
  ...new Set(ancestry(recorded).flatMap((each) => ruleOf(each) ?? [])),
]);

/** The nearest class's comes first. */
export const rulesFor = (facts: OperatorFacts | undefined): Rule[] => (facts ? rulesOf(facts.recorded) : []);

/** Stands for a step of rendering that the class overrides and no rule covers. */
export function unruledOverride(facts: OperatorFacts): Opaque | undefined {
  const owner = ancestry(facts.recorded).find((each) => each.overrides.length > 0 && !ruleOf(each));
  return owner && new Opaque(`${nameOf(owner)}'s own ${owner.overrides[0]}`);
}

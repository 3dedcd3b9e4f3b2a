import { BoundMethod } from '../callable';
import { Opaque } from '../opaque';
import type { Keywords, Value } from '../value';
import { UserClass } from './classes';
import { Method, PyFunction, UserFunction } from './functions';
import { Instance } from './instance';
import { forgetAll, handOver } from './reach';
import { session } from './session';
import { forget } from './uncertainty';
import { OneOf } from './variables';

// What a call that cannot be followed may do to what it is given.

const namesOf = (text: string) => new Set(text.trim().split(/\s+/));

/** Packages that leave their arguments as they are, and whose objects keep callbacks for later. */
const DECLARATIVE = namesOf(`
  airflow astro cosmos docker kubernetes logging loguru structlog typing typing_extensions warnings
`);

/** Packages that leave their arguments as they are, but may call a function at once. */
const WELL_KNOWN = namesOf(`
  argparse arrow ast attr attrs azure base64 bisect boto3 botocore builtins calendar collections concurrent configparser
  contextlib copy croniter csv dataclasses datetime dateutil decimal enum fnmatch fractions functools glob google
  googleapiclient gzip hashlib heapq holidays httpx importlib inspect io itertools jinja2 json math multiprocessing numpy
  operator os packaging pandas pathlib pendulum pickle platform pprint psycopg2 pyarrow pydantic pytz random re requests
  sentry_sdk shlex shutil slack slack_sdk snowflake socket sqlalchemy statistics string subprocess sys tempfile textwrap
  threading time toml tomllib traceback types unicodedata urllib uuid yaml zipfile zoneinfo
`);

/** The exceptions, whose purpose is to change an argument. */
const CHANGES_ARGUMENTS =
  /^(heapq\.heap|bisect\.insort|operator\.(setitem|delitem|i(add|or|concat))|dict\.|list\.)|\b(shuffle|__(set|del)(attr|item)__)$/;

/** Methods that only read their owner and arguments, whatever the owner is. */
const ONLY_READS = namesOf(`
  copy count critical debug dumps endswith error exception find format format_map get index info items join keys log
  lower most_common replace split startswith strftime strip upper values warn warning
`);

/** Arguments by which an operator is placed, and which it only reads. */
const PLACES_A_TASK = namesOf('dag task_group default_args params');

const packageOf = (origin: string) => origin.split(/[.,]/)[0];

export const isWellKnown = (origin: string) => DECLARATIVE.has(packageOf(origin)) || WELL_KNOWN.has(packageOf(origin));

const isCallback = (value: Value) => value instanceof PyFunction || value instanceof BoundMethod;

export interface Call {
  callee: Value;
  args: Value[];
  keywords: Keywords;
  /** For `owner.name(…)`. */
  method?: { owner: Value; name: string };
}

const argumentsOf = ({ args, keywords }: Call) => [...args, ...keywords.values()];

/** Notes what a call of something opaque could change. `madeTask` says that it is taken to be an operator's. */
export function afterUnknownCall(call: Call, callee: Opaque, madeTask: boolean): void {
  const { method, args, keywords } = call;
  const origin = session().originOf(callee);
  // A function of a module may be named like a method that only reads.
  if (method && !callee.path && ONLY_READS.has(method.name)) return;
  // A method that we lack, of a container that we have.
  if (method) forget(method.owner, callee);
  if (callee instanceof OneOf) handOver([callee], callee);
  if (CHANGES_ARGUMENTS.test(origin)) forgetAll(args.slice(0, 1), callee);
  else if (WELL_KNOWN.has(packageOf(origin))) handOver(argumentsOf(call).filter(isCallback), callee);
  else if (DECLARATIVE.has(packageOf(origin)) || (method && /^log(ger)?$/i.test(callee.path?.split('.').at(-2) ?? '')))
    return;
  else if (method?.owner instanceof Instance && !method.owner.ownClass.isUsers) return;
  else if (!madeTask) handOver(argumentsOf(call), callee);
  else {
    const given = [...keywords].filter(([name, value]) => !PLACES_A_TASK.has(name) && !isCallback(value));
    // The tasks among its arguments are only its neighbours.
    const isAirflows = (value: Value) => value instanceof Instance && !value.ownClass.isUsers;
    handOver(
      [...args, ...given.map(([, value]) => value)].filter((value) => !isAirflows(value)),
      callee,
    );
  }
}

/** Notes what a known function could have changed, had it run to its end. */
export function afterAbandonedCall(call: Call, cause: Opaque): void {
  const { callee, args } = call;
  const body = callee instanceof UserClass ? callee.find('__init__') : callee;
  if (body instanceof UserFunction || (body instanceof Method && body.callee instanceof UserFunction)) {
    forgetAll([body instanceof Method ? body.callee : body], cause);
    handOver([body, ...argumentsOf(call)], cause);
  } else if (callee instanceof BoundMethod) {
    if (/^(set|del)attr$/.test(callee.member.name)) handOver(args.slice(0, 1), cause);
    forgetAll(argumentsOf(call).filter(isCallback), cause);
  }
}

import { BoundMethod } from '../callable';
import { environ } from '../modules/os/environ';
import { Opaque } from '../opaque';
import { wordSet } from '../text/word-set';
import type { Keywords, Value } from '../value';
import { UserClass } from './classes';
import { Method, PyFunction, UserFunction } from './functions';
import { Instance } from './instance';
import { CHANGES_ITS_OWNER, forgetAll, handOver, ONLY_READS, PLACES_A_TASK } from './reach';
import { session } from './session';
import { forget } from './uncertainty';
import { OneOf } from './variables';

// What a call that cannot be followed may do to what it is given.

/** Packages that leave their arguments as they are, and whose objects keep callbacks for later. */
const DECLARATIVE = wordSet(`
  airflow astro cosmos docker kubernetes logging loguru structlog typing typing_extensions warnings
`);

/** Packages that leave their arguments as they are, but may call a function at once. */
const WELL_KNOWN = wordSet(`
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

/** Whether calling it may change what it stands for, which reading a part of that would not. */
function mayChangeItself({ candidates }: OneOf, origin: string, method: Call['method']): boolean {
  if (!method || CHANGES_ITS_OWNER.test(method.name) || session().taint.handed.has(origin)) return true;
  return candidates.some((value) => value instanceof Instance && value.ownClass.isUsers);
}

const isAirflows = (value: Value | undefined) => value instanceof Instance && !value.ownClass.isUsers;

const isLogging = ({ path = '' }: Opaque) => /\blog(ger)?\.\w+$/i.test(path);

/** Whether it comes from an import of a team's or a rare library's code, of which nothing is known. */
function mayDoAnything(value: Value): value is Opaque {
  if (!(value instanceof Opaque) || isLogging(value)) return false;
  const origin = session().originOf(value);
  return /^[\w.]+$/.test(origin) && !isWellKnown(origin);
}

function maySetEnvironment({ callee, method }: Call): boolean {
  const changesOnlyItsOwner = method && (CHANGES_ITS_OWNER.test(method.name) || isAirflows(method.owner));
  return !changesOnlyItsOwner && mayDoAnything(callee);
}

/** The arguments that a call of something opaque could change. */
function exposedBy(call: Call, callee: Opaque, madeTask: boolean): Value[] {
  const { method, args, keywords } = call;
  const owner = packageOf(session().originOf(callee));
  if (callee instanceof OneOf && !method && callee.candidates.some(isCallback)) return argumentsOf(call);
  if (WELL_KNOWN.has(owner)) return argumentsOf(call).filter(isCallback);
  if (DECLARATIVE.has(owner) || isLogging(callee) || isAirflows(method?.owner)) return [];
  if (!madeTask) return argumentsOf(call);
  const given = [...keywords].filter(([name, value]) => !PLACES_A_TASK.has(name) && !isCallback(value));
  // The tasks among its arguments are only its neighbours.
  return [...args, ...given.map(([, value]) => value)].filter((value) => !isAirflows(value));
}

/**
 * Notes what a call of something opaque could change, and gives the values that its result may hold on to. `madeTask`
 * says that it is taken to be an operator's.
 */
export function afterUnknownCall(call: Call, callee: Opaque, madeTask: boolean): Value[] {
  const { method, args } = call;
  const origin = session().originOf(callee);
  // A function of a module may be named like a method that only reads.
  if (method && !callee.path && ONLY_READS.has(method.name)) return [];
  // A method that we lack, of a container that we have.
  if (method) forget(method.owner, callee);
  if (callee instanceof OneOf && mayChangeItself(callee, origin, method)) handOver([callee], callee);
  if (CHANGES_ARGUMENTS.test(origin)) forgetAll(args.slice(0, 1), callee);
  const exposed = exposedBy(call, callee, madeTask);
  handOver(exposed, callee);
  if (!madeTask && maySetEnvironment(call)) handOver([environ()], callee);
  return exposed;
}

/** Notes that `unknown << operand` or `unknown += operand` may keep the operand, as a method could. */
export function afterUnknownOperator(unknown: Value, operand: Value): void {
  // A list of tasks only names its neighbours.
  const areTasks = Array.isArray(operand) && operand.some((item) => item instanceof Instance || item instanceof Opaque);
  if (mayDoAnything(unknown) && !areTasks) handOver([operand], unknown);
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

import { base64urlnopad } from '@scure/base';
import { ScenarioError, withoutDefaults, type Field, type FullScenario } from './scenario';
import { completeScenario, isField } from './schema';

export const MAX_LINK_BYTES = 10_000_000;

/** A link that holds no scenario that can be read. The message says why. */
export class LinkError extends Error {
  override name = 'LinkError';
}

/** Far past what renders, and short of what JavaScript's stack can copy or print. */
const MAX_LINK_DEPTH = 500;

export function checkDepth(fields: unknown): void {
  for (let [level, depth] = [[fields], 0]; level.length > 0; depth++) {
    if (depth > MAX_LINK_DEPTH) throw new LinkError(`A link can nest lists and dicts at most ${MAX_LINK_DEPTH} deep.`);
    level = level.flatMap((value) => Object.values(value ?? {}).filter((item) => typeof item === 'object'));
  }
}

const tooLarge = () => new LinkError(`A link can hold at most ${MAX_LINK_BYTES / 1e6} MB, and this is more.`);

/** zlib's format, since its checksum shows up a damaged link. */
export async function toFragment(scenario: FullScenario): Promise<string> {
  const json = new Blob([JSON.stringify(withoutDefaults(scenario))]);
  if (json.size > MAX_LINK_BYTES) throw tooLarge();
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  return `#v1=${base64urlnopad.encode(new Uint8Array(deflated))}`;
}

async function inflate(payload: string): Promise<unknown> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((size += chunk.length) > MAX_LINK_BYTES) throw tooLarge();
      controller.enqueue(chunk);
    },
  });
  try {
    const bytes = new Uint8Array(base64urlnopad.decode(payload.replace(/={1,2}$/, '')));
    return await new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit),
    ).json();
  } catch {
    throw size > MAX_LINK_BYTES
      ? tooLarge()
      : new LinkError('This link is cut short or damaged. Chat tools often cut long links; ask for the whole of it.');
  }
}

const TEXT_FIELDS = new Set<Field>([
  'airflow',
  'loadAs',
  'template',
  'templateJson',
  'timezone',
  'runType',
  'missingMocks',
  'params',
  'conf',
  'python',
  'dagFile',
  'dagPath',
  'operator',
  'field',
  'dagId',
  'taskId',
  'hostname',
  'exception',
]);
const TEXT_OR_JSON_FIELDS = new Set<Field>([
  'logicalDate',
  'schedule',
  'timetable',
  'previousSuccess',
  'triggeredAt',
  'runId',
  'clock',
]);

function readPlainField(pair: string, index: number, pairs: string[]): [Field, unknown] {
  const [, name, encoded] = /^([^=]*)(?:=(.*))?$/s.exec(pair)!;
  if (!isField(name) || encoded === undefined) {
    const mayBeCut = encoded === undefined && index === pairs.length - 1;
    throw new LinkError(
      `This link has "${name.slice(0, 40)}" where a field such as template=… should be. ${mayBeCut ? 'The link may be cut short. ' : ''}An & inside a value must be written %26.`,
    );
  }
  let text: string;
  try {
    // A % that starts no escape is taken as itself, so `{% if` can be written as it is.
    text = encoded.replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent);
  } catch {
    throw new LinkError(`This link's ${name} is cut short or damaged. A % inside a value must be written %25.`);
  }
  if (TEXT_FIELDS.has(name) || (TEXT_OR_JSON_FIELDS.has(name) && !/^(null$|[{"])/.test(text))) return [name, text];
  try {
    return [name, JSON.parse(name === 'native' ? text.toLowerCase() : text)];
  } catch {
    throw new LinkError(`This link's ${name} is not valid JSON. The link may be cut short.`);
  }
}

/** The scenario in a fragment: `#v1=…`, or a plain `#template=…&airflow=2.10`. */
export async function fromFragment(fragment: string): Promise<FullScenario> {
  const body = fragment.replace(/^#/, '');
  if (!body) throw new LinkError('This link holds no scenario: there is nothing after its #.');
  if (body.length > MAX_LINK_BYTES * 3) throw tooLarge();
  const [, version, payload = ''] = /^v(\d+)(?:=(.*))?$/s.exec(body) ?? [];
  if (version && version !== '1')
    throw new LinkError(`This link is in format v${version}, which a newer playground wrote.`);
  const fields = version
    ? await inflate(payload)
    : Object.fromEntries(body.split('&').filter(Boolean).map(readPlainField));
  if (typeof fields === 'object') checkDepth(fields);
  try {
    return completeScenario(fields);
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    const problem = error.message.replace(/\.?$/, '.');
    throw new LinkError(
      `This link has a field that cannot be read. ${problem}${version ? '' : ' The link may be cut short.'}`,
    );
  }
}

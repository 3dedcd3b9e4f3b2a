import { charge, chargeScan, COSTS } from '../budget';
import { Bytes } from '../builtins/bytes';
import { PyIterator } from '../builtins/iterator';
import { made, Module } from '../callable';
import { NotSimulated, valueError } from '../errors';
import { UNKNOWN_STEM_REASON } from '../files/unknown-places';
import { UserClass } from '../interpreter/classes';
import { perSession } from '../interpreter/host';
import { Instance } from '../interpreter/instance';
import { Variables } from '../interpreter/variables';
import { toIndex } from '../numbers';
import { Opaque } from '../opaque';
import { sliceText, toList } from '../sequences';
import { codePointLength, joinText } from '../text/code-points';
import { decode, encode } from '../text/codecs';
import { func, method, property, type Member } from '../type';
import type { Value } from '../value';
import { fileSystem, pathText, pathValue, requireKind } from './os/path-values';

/** An open file or a `StringIO`. */
class Stream extends Instance {
  readonly #state = new Variables();

  constructor(
    ownClass: UserClass,
    text: string,
    private readonly isBinary = false,
    private readonly lineEnd = /\n/g,
  ) {
    super(ownClass);
    this.#state.set('text', text).set('position', 0).set('closed', false);
  }

  #get<T extends Value>(name: string): T {
    const value = this.#state.get(name)!;
    return value instanceof Opaque ? value.fail() : (value as T);
  }

  get isClosed(): boolean {
    return this.#get('closed');
  }

  get text(): string {
    if (this.isClosed) throw valueError('I/O operation on closed file.');
    return this.#get('text');
  }

  close(): null {
    this.#state.set('closed', true);
    return null;
  }

  seek(position: number): void {
    this.#state.set('position', position);
  }

  #take(lengthOf: (text: string, position: number) => number): Value {
    const position = this.#get<number>('position');
    const text = this.text.slice(position, position + lengthOf(this.text, position));
    charge(COSTS.call);
    chargeScan(text.length);
    this.seek(position + text.length);
    return this.isBinary ? new Bytes(text) : text;
  }

  read(size: number): Value {
    const slice = { start: null, stop: BigInt(size), step: null };
    return this.#take((text, at) => (size < 0 ? Infinity : sliceText(text.slice(at, at + size * 2), slice).length));
  }

  readLine(): Value {
    return this.#take((text, position) => {
      this.lineEnd.lastIndex = position;
      return this.lineEnd.test(text) ? this.lineEnd.lastIndex - position : Infinity;
    });
  }

  *lines(): Generator<Value> {
    while (this.#get<number>('position') < this.text.length) yield this.readLine();
  }

  append(text: string): void {
    if (this.#get('position') !== this.text.length) throw new NotSimulated('writing over the text of a StringIO');
    this.#state.set('text', joinText([this.text, text], ''));
    this.seek(this.text.length);
  }
}

const readingMembers = (): Member<Stream>[] => [
  method('read(size=-1, /)', 'The rest of the text.', (self, size) => self.read(toIndex(size ?? -1n))),
  method('readline()', 'The next line.', (self) => self.readLine()),
  method('readlines()', 'The rest of the lines.', (self) => toList(new PyIterator(self.lines()))),
  method('seek(target: int, /)', 'Goes back to the start.', (self, position: number) => {
    if (position !== 0) throw new NotSimulated('seeking past the start of a file');
    self.seek(0);
    return 0n;
  }),
  method('close()', 'Closes it.', (self) => self.close()),
  property('closed', 'Whether it is closed.', (self) => self.isClosed),
  method('__iter__()', '', (self) => new PyIterator(self.lines())),
  method('__enter__()', '', (self) => self),
  method('__exit__(*error)', '', (self) => self.close()),
];

const streamClass = (name: string, hooks?: Partial<UserClass['hooks']>) =>
  new UserClass(name, '_io', [], new Map(), {
    findMissing(_, attribute) {
      throw new NotSimulated(`a file's ${attribute}`);
    },
    ...hooks,
  }).declare(readingMembers());

const textFileClass = perSession(() => streamClass('TextIOWrapper'));
const binaryFileClass = perSession(() => streamClass('BufferedReader'));

const stringClass = perSession(() =>
  streamClass('StringIO', {
    construct(ownClass, [text = '', ...others], keywords) {
      if (typeof text !== 'string' || others.length + keywords.size > 0)
        throw new NotSimulated('StringIO with these arguments');
      return new Stream(ownClass, text);
    },
  }).declare<Stream>([
    method('getvalue()', 'All its text.', (self) => self.text),
    method('write(s: str, /)', 'Adds text.', (self, text: string) => {
      self.append(text);
      return BigInt(codePointLength(text));
    }),
  ]),
);

/** `open`, for reading. The files are UTF-8, as is the worker's locale. */
export function openFile(path: string, mode: string, encoding: string | null, newline: string | null = null): Stream {
  if (!/^(r[tb]?|[tb]r)$/.test(mode)) fileSystem().refuseWrite(path);
  if (newline) throw new NotSimulated('opening a file with this newline');
  const isBinary = mode.includes('b');
  if (isBinary && encoding !== null) throw valueError("binary mode doesn't take an encoding argument");
  requireKind(path, 'file');
  const file = fileSystem().find(path);
  if (!file) throw new NotSimulated(UNKNOWN_STEM_REASON);
  chargeScan(file.text.length);
  const stream = isBinary ? new Stream(binaryFileClass(), made(encode(file.text)), true) : textStream(file.text);
  stream.attributes.set('name', pathValue(path)).set('mode', mode);
  return stream;

  function textStream(text: string): Stream {
    const decoded = decodedAs(text, encoding ?? 'utf-8');
    return newline === null
      ? new Stream(textFileClass(), made(decoded.replace(/\r\n?/g, '\n')))
      : new Stream(textFileClass(), decoded, false, /\r\n?|\n/g);
  }
}

function decodedAs(text: string, encoding: string): string {
  if (/^utf[-_]?8$/i.test(encoding)) return text;
  return /^utf[-_]8[-_]sig$/i.test(encoding) ? text.replace(/^\uFEFF/, '') : decode(encode(text), encoding);
}

export const OPEN_PARAMETERS = "mode: str = 'r', buffering=-1, encoding: str = None, errors=None, newline: str = None";

export const openFunction = () =>
  func(
    `open(file, ${OPEN_PARAMETERS})`,
    'A file, for reading.',
    (path, mode: string, _buffering, encoding: string | null, _errors, newline: string | null) =>
      openFile(pathText(path), mode, encoding, newline),
  );

export const ioModule = new Module('io', () => [
  openFunction(),
  property('StringIO', 'Text that acts as a file.', stringClass),
]);

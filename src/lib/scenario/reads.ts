/** What a render read, or asked for in vain. XComs and events go by their index. */
export interface Reads {
  params: Set<string>;
  conf: Set<string>;
  variables: Set<string>;
  connections: Set<string>;
  environment: Set<string>;
  xcoms: Set<number>;
  assetEvents: Set<number>;
  partitions: Set<string>;
  /** The mocks that stood for themselves, such as `var.value.bucket`. */
  placeholders: Set<string>;
  /** The names among the scenario's `files` whose text or presence counted. */
  files: Set<string>;
  /** The time and the seed that it used, if it needed them. */
  clock?: string;
  seed?: number;
}

export function noReads(): Reads {
  return {
    params: new Set(),
    conf: new Set(),
    variables: new Set(),
    connections: new Set(),
    environment: new Set(),
    xcoms: new Set(),
    assetEvents: new Set(),
    partitions: new Set(),
    placeholders: new Set(),
    files: new Set(),
  };
}

/** Adds one render's reads to another's. */
export function addReads(into: Reads, from: Reads): Reads {
  for (const [kind, read] of Object.entries(from)) {
    if (read instanceof Set) for (const name of read) (into[kind as keyof Reads] as Set<unknown>).add(name);
    else Object.assign(into, { [kind]: read });
  }
  return into;
}

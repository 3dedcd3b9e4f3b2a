/** What a render read. XComs go by their index. */
export interface Reads {
  params: Set<string>;
  conf: Set<string>;
  variables: Set<string>;
  connections: Set<string>;
  environment: Set<string>;
  xcoms: Set<number>;
  partitions: Set<string>;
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
    partitions: new Set(),
  };
}

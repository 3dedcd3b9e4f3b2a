class Loading {
  constructor(readonly done: Promise<unknown>) {}
}

/**
 * Code or data that few templates need. Reading it before it has arrived abandons the computation, and
 * `whenLoaded` starts that again, so everything in between stays synchronous.
 */
export function onDemand<T>(load: () => Promise<T>): () => T {
  let loaded: { value: T } | undefined;
  return () => {
    if (loaded) return loaded.value;
    throw new Loading(load().then((value) => (loaded ??= { value })));
  };
}

/** `onDemand` for each file of an `import.meta.glob`, by its path without the extension. */
export function onDemandFiles<T>(files: Record<string, () => Promise<T>>, folder: string): Map<string, () => T> {
  const name = (path: string) => path.slice(path.indexOf(folder) + folder.length, path.lastIndexOf('.'));
  return new Map(Object.entries(files).map(([path, load]) => [name(path), onDemand(load)]));
}

export async function whenLoaded<T>(compute: () => T): Promise<T> {
  for (;;) {
    try {
      return compute();
    } catch (thrown) {
      if (!(thrown instanceof Loading)) throw thrown;
      await thrown.done;
    }
  }
}

/** Starts on what a computation will probably read. A failure is left for that computation to report. */
export const loadAhead = (read: () => unknown): void => void whenLoaded(read).catch(() => {});

import { LimitExceeded } from './errors';
import { runtime, type Budget } from './runtime';

/** Counted, not timed, so that a scenario ends the same way on every machine. */
export const LIMITS = {
  steps: 10_000_000,
  depth: 150,
  /** Characters in one string, the output included. */
  textSize: 20_000_000,
  /** Bytes, roughly, allocated over a whole render. */
  memory: 300_000_000,
  integerBits: 100_000,
};

/** Steps for work that takes far longer than one, so that every runaway ends about as soon. */
export const COSTS = {
  branch: 80,
  handOver: 30,
  call: 8,
  template: 30,
  dateText: 60,
  exception: 60,
  yamlDocument: 400,
  task: 300,
};

const CHARACTERS_PER_STEP = 32;
const BYTES_PER_ITEM = 32;

export const wholeBudget = (): Budget => ({ steps: 0, memory: 0, depth: 0 });

export function resetBudget(): void {
  runtime.budget = wholeBudget();
}

export function exceeded(limit: number, unit: string): LimitExceeded {
  return new LimitExceeded(
    `going past the limit of ${limit.toLocaleString('en-US')} ${unit}; check for an endless loop, or use less data`,
  );
}

export function charge(count = 1): void {
  if ((runtime.budget.steps += count) > LIMITS.steps) throw exceeded(LIMITS.steps, 'steps');
}

/** Charges for reading through a string. */
export function chargeScan(length: number): void {
  // Whole steps, since V8 would allocate a fractional count anew at every charge.
  charge(Math.floor(length / CHARACTERS_PER_STEP));
}

export function checkTextSize(length: number): void {
  if (length > LIMITS.textSize) throw exceeded(LIMITS.textSize, 'characters in one string');
}

function allocate(bytes: number): void {
  if ((runtime.budget.memory += bytes) > LIMITS.memory) throw exceeded(LIMITS.memory, 'bytes of memory');
}

export function allocateText(length: number): void {
  checkTextSize(length);
  allocate(length);
}

export function allocateItems(count: number): void {
  allocate(count * BYTES_PER_ITEM);
}

export function checkIntegerBits(bits: number): void {
  if (bits > LIMITS.integerBits) throw exceeded(LIMITS.integerBits, 'bits in an integer');
}

/** Runs one level deeper: a macro call, an include, or a container inside another. */
export function nested<T>(action: () => T): T {
  const { budget } = runtime;
  if (budget.depth >= LIMITS.depth) throw exceeded(LIMITS.depth, 'levels of nesting');
  budget.depth++;
  try {
    return action();
  } finally {
    budget.depth--;
  }
}

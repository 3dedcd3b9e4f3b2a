import { createHash } from 'node:crypto';

/** A repeatable source of choices. */
export function seededRandom(seed) {
  let counter = 0;
  const fraction = () => createHash('sha256').update(`${seed}/${counter++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (low, high) => low + Math.floor(fraction() * (high - low + 1));
  return {
    between,
    chance: (probability) => fraction() < probability,
    pick: (items) => items[between(0, items.length - 1)],
  };
}

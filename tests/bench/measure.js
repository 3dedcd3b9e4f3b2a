export const percentile = (times, share) =>
  Number(times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1].toPrecision(2));

export const median = (times) => percentile(times, 0.5);

/** The median time of an action in milliseconds. It gets the number of its round. */
export async function time(action, rounds = 11) {
  const times = [];
  for (let round = -2; round < rounds; round++) {
    const start = performance.now();
    await action(round);
    if (round >= 0) times.push(performance.now() - start);
  }
  return median(times);
}

import type { Playground } from '../state/playground.svelte';

/** The environment variables that the render looked for and did not find. */
export const unsetNames = ({ answer, scenario }: Playground): string[] =>
  [...(answer?.reads.environment ?? [])].filter((name) => !Object.hasOwn(scenario.environment, name));

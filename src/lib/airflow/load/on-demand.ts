import { onDemand } from '../../python/on-demand';

/** The load stage, with Python's parser and interpreter. A typed template in a `BashOperator` does without it. */
export const loader = onDemand(() => import('.'));

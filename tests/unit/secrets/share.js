import { outgoingScenario } from '../../../src/lib/exchange/outgoing';
import { noReads } from '../../../src/lib/scenario/reads';
import { completeScenario } from '../../../src/lib/scenario/schema';
import { withhold } from '../../../src/lib/scenario/withholding';

/** A scenario as it leaves, without the render that a link would run first. */
export const share = (fields, included, choices) =>
  withhold(outgoingScenario(completeScenario(fields), noReads(), choices), included);

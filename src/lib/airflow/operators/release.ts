import type { OperatorFacts } from './facts';

/** The release that an operator was recorded from, as words for a sentence. */
export const releaseOf = ({ provider, providerVersion }: OperatorFacts) =>
  provider === 'core' || provider === 'contrib'
    ? `Airflow ${providerVersion}`
    : `version ${providerVersion} of the ${provider} provider`;

import type { FullScenario } from '../../../scenario/scenario';
import { inTab } from '../storage';

/** Says which draft was open. Each entry of the tab's history has one, and so has the tab itself. */
export interface Visit {
  id: string;
  /** An example that was not edited, and so is no draft yet. */
  example?: FullScenario;
}

const LAST_VISIT = 'visit';
const DRAFT_FRAGMENT = '#draft=';

export const fragmentNaming = (id: string) => DRAFT_FRAGMENT + id;

export const idNamedBy = (fragment: string) =>
  fragment.startsWith(DRAFT_FRAGMENT) ? fragment.slice(DRAFT_FRAGMENT.length) : undefined;

export const visitInHistory = (): Visit | undefined => history.state?.visit;

/** For coming back from Learn or Reference, whose link to the playground is a bare address. */
export const lastVisit = () => inTab.read<Visit>(LAST_VISIT);

export function setAddress(fragment: string, visit: Visit | undefined, how: 'pushState' | 'replaceState'): void {
  // The rest of the state is the router's.
  history[how]({ ...history.state, visit }, '', location.pathname + location.search + fragment);
  if (visit) inTab.write(LAST_VISIT, visit);
}

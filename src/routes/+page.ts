import { visitInHistory } from '$lib/ui/state/drafts/address';

// The router writes the history's state anew once this has run.
export const load = () => ({ visit: visitInHistory() });

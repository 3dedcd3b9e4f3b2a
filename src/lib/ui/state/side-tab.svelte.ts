export const SIDE_TABS = ['DAGs', 'Files', 'Run', 'Mocks'] as const;

/** What the side panel shows while a folder is open. */
export const sideTab = $state<{ name: (typeof SIDE_TABS)[number] }>({ name: 'DAGs' });

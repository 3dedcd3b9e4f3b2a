export { default as FileTabs } from './FileTabs.svelte';
export { checked } from './following.svelte';
export { default as PanelTabs } from './PanelTabs.svelte';
export { default as Problems } from './Problems.svelte';
export { default as SidePanel } from './SidePanel.svelte';
export { default as Upgrade } from './Upgrade.svelte';

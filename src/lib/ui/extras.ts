export { default as Comparison } from './compare/Comparison.svelte';
export { default as DraftsDialog } from './header/DraftsDialog.svelte';
export { default as ShareDialog } from './header/ShareDialog.svelte';
export { default as Hints } from './output/Hints.svelte';
export { default as Panel } from './panel/Panel.svelte';
export { default as AirflowSettings } from './run/AirflowSettings.svelte';
export { default as JinjaOptions } from './run/JinjaOptions.svelte';

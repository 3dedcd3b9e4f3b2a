export { default as DagSettings } from './DagSettings.svelte';
export { default as FileOpener } from './FileOpener.svelte';
export { default as SourceBar } from './SourceBar.svelte';

export { default as AssetEvents } from './AssetEvents.svelte';
export { default as Connections } from './Connections.svelte';
export { default as Environment } from './Environment.svelte';
export { default as FileActions } from './FileActions.svelte';
export { default as Partitions } from './Partitions.svelte';
export { default as XComs } from './XComs.svelte';

export { default as Mocks } from './mocks/Mocks.svelte';
export { default as MoreControls } from './run/MoreControls.svelte';
export { default as RunControls } from './run/RunControls.svelte';

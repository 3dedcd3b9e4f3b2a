export { default as Operators } from './Operators.svelte';
export { findOperators } from './operators';

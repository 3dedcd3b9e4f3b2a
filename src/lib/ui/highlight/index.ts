import './colours.css';

export { default as TemplateColours } from './TemplateColours.svelte';
export { outputTokens } from './tokens';

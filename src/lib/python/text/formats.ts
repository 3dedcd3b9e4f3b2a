export { braceFormat } from './brace-format';
export { formatValue } from './format-spec';
export { percentFormat } from './percent-format';

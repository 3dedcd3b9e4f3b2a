import { PyError, type Span } from '../../python/errors';

/** Types carry nunjucks's names, because its inherited methods test for them. */
export interface Token extends Span {
  type: keyof typeof DESCRIPTIONS;
  value: string;
}

const DESCRIPTIONS = {
  data: 'template data / text',
  'block-start': 'begin of statement block',
  'block-end': 'end of statement block',
  'variable-start': 'begin of print statement',
  'variable-end': 'end of print statement',
  symbol: 'name',
  operator: 'operator',
  string: 'string',
  int: 'integer',
  float: 'float',
  eof: 'end of template',
};

export const describeType = (type: Token['type']) => DESCRIPTIONS[type];
export const describeToken = ({ type, value }: Token) =>
  type === 'symbol' || type === 'operator' ? value : describeType(type);

export function lineAt(source: string, offset: number): number {
  let line = 1;
  for (let at = source.indexOf('\n'); at >= 0 && at < offset; at = source.indexOf('\n', at + 1)) line++;
  return line;
}

export function syntaxError(
  message: string,
  source: string,
  { start, end }: Span,
  pythonClass = 'TemplateSyntaxError',
): PyError {
  const error = new PyError(pythonClass, message);
  error.span = { start, end };
  error.line = lineAt(source, start);
  return error;
}

import { chargeScan } from '../python/budget';
import { Failure, PyError, type Span } from '../python/errors';
import { shownPath } from '../python/files/unknown-places';
import { repr } from '../python/repr';
import { environment, isJinja2 } from './environment';
import type { Parse } from './parses';
import { analyse } from './syntax/analysis';
import { normalizeSource } from './syntax/lexer';
import { TemplateParser } from './syntax/template-parser';

export interface Written extends Span {
  file: string;
  /** Whether it is in an f-string, or in a string that `.format()` fills. */
  halvesBraces?: boolean;
  /** How other text would be written there. Absent if the span itself could not be found. */
  spell?(text: string): string | undefined;
}

export interface Source {
  /** The file's path, or null for the field's own text. */
  name: string | null;
  /** Whether Airflow put the file's text into the field, so that Jinja never learns its name. */
  isInlined?: boolean;
  text: string;
  /** For a string that Python code made: where a span of it is written. */
  locate?(span: Span): Written;
}

export interface Template extends Omit<Parse, 'filtersUsed'> {
  source: Source;
}

/** Runs part of a template, and marks a failure that leaves it with the text that its span points into. */
export function within<T>(source: Source, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof Failure && error.span) error.source ??= source;
    throw error;
  }
}

function parseAnew(source: Source): Parse {
  const { options, version, parses } = environment();
  const normalized = normalizeSource(source.text, options, version);
  const { root, blocks, filtersUsed } = within(source, () =>
    analyse(new TemplateParser(normalized, options, version).parse(), normalized, environment()),
  );
  const parse = { normalized, root, blocks, filtersUsed };
  parses.add(source, parse);
  return parse;
}

export function parseTemplate(source: Source): Template {
  chargeScan(source.text.length);
  const { normalized, root, blocks } = environment().parses.find(source) ?? parseAnew(source);
  return { source, normalized, root, blocks };
}

export function findSource(name: string): Source | undefined {
  return name.split('/').includes('..') ? undefined : environment().findFile(name);
}

export function findTemplate(name: string): Template | undefined {
  const source = findSource(name);
  if (source && !environment().templates.has(name)) environment().templates.set(name, parseTemplate(source));
  return environment().templates.get(name);
}

export function loadTemplate(name: string): Template {
  const template = findTemplate(name);
  if (template) return template;
  const isBare = isJinja2() || name.split('/').includes('..');
  const { searchPath } = environment();
  const where = `search path${searchPath.length > 1 ? 's' : ''}: ${searchPath.map(repr).join(', ')}`;
  throw new PyError('TemplateNotFound', isBare ? shownPath(name) : `${repr(shownPath(name))} not found in ${where}`);
}

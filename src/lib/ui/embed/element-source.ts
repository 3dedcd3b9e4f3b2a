import { defaultScenario, type Field } from '../../scenario/scenario';

const bare = (name: string) => name.replace(/[-_]/g, '').toLowerCase();

const FIELDS = Object.keys(defaultScenario()) as Field[];
const OPTIONS = ['theme', 'readonly', 'controls'];

/** As an empty attribute, each of these says that the element's text is that field, in place of `template`. */
const OTHER_TEXTS = ['templateJson', 'dagFile'];

/** Text that starts on a line of its own is indented to suit the page's source. */
function unindented(text: string): string {
  if (!/^[ \t]*\n/.test(text)) return text;
  const lines = text.split('\n').slice(1);
  if (!lines.at(-1)!.trim()) lines.pop();
  const indent = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/[^ \t]/)) : least),
    Infinity,
  );
  return lines.map((line) => line.slice(indent)).join('\n');
}

function textOf(element: Element): string {
  const block = element.querySelector('pre code') ?? element.querySelector(':not(.linenodiv) > pre');
  if (!block) return unindented(element.textContent);
  // Highlighters add line numbers, end lines with <br>, and end the block with a line break.
  const copy = block.cloneNode(true) as Element;
  for (const number of copy.querySelectorAll('.linenos')) number.remove();
  for (const lineEnd of copy.querySelectorAll('br')) lineEnd.replaceWith('\n');
  return copy.textContent.replace(/\n$/, '');
}

/** The query and the plain link that an element's text and attributes stand for. */
export function addressOf(element: Element): string {
  const query = new URLSearchParams('fit');
  const fields = new Map<string, string>();
  let textField = 'template';
  for (const { name, value } of element.attributes) {
    const field = FIELDS.find((known) => bare(known) === bare(name));
    if (OPTIONS.includes(bare(name))) query.set(bare(name), value);
    else if (!field) {
      const isHtmlsOwn = /^(data-|aria-|_|class$|tabindex$)/.test(name) || name in element;
      if (!isHtmlsOwn) console.warn(`<${element.localName}> has no attribute "${name}".`, element);
    } else if (!value && OTHER_TEXTS.includes(field)) textField = field;
    else fields.set(field, field === 'native' && (!value || value === name) ? 'true' : value);
  }
  if (!fields.has(textField)) fields.set(textField, textOf(element));
  return `?${query}#${[...fields].map(([field, text]) => `${field}=${encodeURIComponent(text)}`).join('&')}`;
}

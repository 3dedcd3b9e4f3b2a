import { RELEASES } from '../../airflow/versions/releases';
import { codeBlock } from '../../exchange/markdown';
import { own, withoutDefaults, type FullScenario } from '../../scenario/scenario';
import { writeOptions, type EmbedOptions } from './options';
import { ALLOW, FRAME_TITLE, SANDBOX, TAG } from './protocol';

const escaped = (text: string, special: RegExp) =>
  text.replace(special, (found) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[found] ?? `&#${found.charCodeAt(0)};`);

/** Parsers turn a CR into a line feed, and Markdown ends a block of HTML at a blank line. */
const htmlText = (text: string) => escaped(text, /[&<>\r]|\n(?=[ \t]*\n)/g);

function attribute([name, value]: [string, string]): string {
  if (!value) return name;
  return value.includes('"')
    ? `${name}='${escaped(value, /[&<>'\r\n]/g)}'`
    : `${name}="${escaped(value, /[&<>\r\n]/g)}"`;
}

/** The text that the scenario is about, and the field that holds it. */
function mainText({ dagFile, templateJson, template }: FullScenario) {
  if (dagFile !== null) return { field: 'dagFile', text: dagFile, language: 'python' };
  if (templateJson === null && typeof template === 'string')
    return { field: 'template', text: template, language: 'jinja' };
  return { field: 'templateJson', text: templateJson ?? JSON.stringify(template, null, 2), language: 'json' };
}

/** A folder's DAG file is shown in the same way, though it stays among the `files`. */
function shownText(scenario: FullScenario) {
  const { dagPath, files } = scenario;
  return dagPath === null ? mainText(scenario) : { text: own(files, dagPath) ?? '', language: 'python' };
}

/** The height that an embed needs from some width up. */
export interface Height {
  width: number;
  height: number;
}

const DOCS_WIDTH = 700;
const BORDERS = 2;
/** A line to spare, since the reader's fonts may wrap sooner. */
const SPARE = 23;

/** A plain frame cannot fit itself, so CSS picks the height that was measured for its width. `heights` start narrow. */
function heightRule(heights: Height[]): string {
  const outer = heights.map(({ height }) => `${height + SPARE + BORDERS}px`);
  // Each step falls to nothing at the next width.
  const steps = heights
    .slice(1)
    .map(({ width }, index) => `min(${outer[index]}, (${width + BORDERS}px - 100cqw) * 9999)`);
  return `max(${[...steps, outer.at(-1)].join(', ')})`;
}

export function iframeSnippet(link: string, options: EmbedOptions, heights: Height[]): string {
  const query = writeOptions(options).map((option) => option.filter(Boolean).join('='));
  const attributes = Object.entries({
    src: new URL(`embed/${query.length > 0 ? '?' : ''}${query.join('&')}${new URL(link).hash}`, link).href,
    title: FRAME_TITLE,
    width: '100%',
    // For a site that strips styles, at the width of a page of documentation.
    height: String(heights.findLast(({ width }) => width < DOCS_WIDTH)!.height + SPARE + BORDERS),
    style: `height: ${heightRule(heights)}; box-sizing: border-box; border: 1px solid #8886; border-radius: 8px`,
    loading: 'lazy',
    sandbox: SANDBOX,
    allow: ALLOW,
  });
  return `<div style="container-type: inline-size"><iframe ${attributes.map(attribute).join(' ')}></iframe></div>`;
}

export function elementSnippet(scenario: FullScenario, link: string, options: EmbedOptions): string {
  const main = mainText(scenario);
  const fields = Object.entries(withoutDefaults(scenario))
    .filter(([field, value]) => field !== main.field && (field !== 'template' || typeof value === 'string'))
    .concat(main.field === 'template' ? [] : [[main.field, '']])
    .map(([field, value]): [string, string] => [
      field.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
      typeof value === 'string' ? value : JSON.stringify(value),
    ]);
  // The element drops the line break that ends a block of code.
  const code = htmlText(main.text.endsWith('\n') ? `${main.text}\n` : main.text);
  const attributes = [...fields, ...writeOptions(options)].map(attribute).join(' ');
  // The <div> keeps Markdown from reading what is inside.
  return `<script defer ${attribute(['src', new URL('embed.js', link).href])}></script>
<div><${TAG} ${attributes}><pre><code>${code}</code></pre></${TAG}></div>`;
}

/** For places that allow neither frames nor scripts. */
export function markdownSnippet(scenario: FullScenario, link: string): string {
  const { text, language } = shownText(scenario);
  const label = `See what Airflow ${RELEASES[scenario.airflow].name} renders from this`;
  return `${codeBlock(text, language)}\n\n[${label}](<${link}>)`;
}

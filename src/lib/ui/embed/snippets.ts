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

/** A plain frame cannot fit itself, so its height is a guess for the width of a page of documentation. */
function heightOf(scenario: FullScenario, { controls }: EmbedOptions): number {
  const lines = shownText(scenario)
    .text.split('\n', 15)
    .reduce((count, line) => count + Math.ceil((line.length || 1) / 38), 0);
  const hasRun = controls.some((control) => ['date', 'schedule', 'timezone'].includes(control));
  return (
    125 +
    Math.min(lines, 15) * 23 +
    (hasRun ? 50 : 0) +
    (controls.includes('schedule') || controls.includes('timezone') ? 45 : 0) +
    (controls.includes('mocks') ? 36 : 0)
  );
}

export function iframeSnippet(scenario: FullScenario, link: string, options: EmbedOptions): string {
  const query = writeOptions(options).map((option) => option.filter(Boolean).join('='));
  const attributes = Object.entries({
    src: new URL(`embed/${query.length > 0 ? '?' : ''}${query.join('&')}${new URL(link).hash}`, link).href,
    title: FRAME_TITLE,
    width: '100%',
    height: String(heightOf(scenario, options)),
    style: 'box-sizing: border-box; border: 1px solid #8886; border-radius: 8px',
    loading: 'lazy',
    sandbox: SANDBOX,
    allow: ALLOW,
  });
  return `<iframe ${attributes.map(attribute).join(' ')}></iframe>`;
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

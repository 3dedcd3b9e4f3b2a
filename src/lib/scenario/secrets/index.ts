import { PLACEHOLDER, stillWithheld, type FullScenario } from '../scenario';
import { isSensitiveName } from '../sensitive-names';
import { copyFinder } from './copies';
import { pythonSecrets, type StringFinder } from './python';
import { findSecrets, merged, NOT_SECRET, outsideTags, wholeValueSpans, type SecretSpan } from './spans';
import { rewriteTexts, type UserText } from './texts';
import { uriSecrets } from './uri';

function isJsonContainer(text: string): boolean {
  try {
    return /^\s*[[{]/.test(text) && !!JSON.parse(text);
  } catch {
    return false;
  }
}

/** Whether its strings can be told exactly, and so withheld without breaking what is around them. */
const hasLiterals = ({ text, kind }: UserText) =>
  kind === 'python' ||
  (kind !== 'template' && isJsonContainer(text)) ||
  ((kind === 'data' || kind === 'field') && /^\s*"/.test(text) && isJsonContainer(`[${text}]`));

const inTemplate: StringFinder = (text, under) => {
  // `%s` and `{name}` alone are filled in by code further on.
  const found = findSecrets(text, 'template').filter(
    ({ start, end }) => !/^(%(\(\w+\))?s|\{\w*\})$/.test(text.slice(start, end)),
  );
  if (under === undefined || NOT_SECRET.test(text)) return found;
  return merged([...outsideTags({ start: 0, end: text.length, reason: under }, text), ...found]);
};

const inData: StringFinder = (text, under) => {
  if (under === undefined) return findSecrets(text, 'text');
  return NOT_SECRET.test(text) ? [] : [{ start: 0, end: text.length, reason: under }];
};

function secretsOf(userText: UserText): SecretSpan[] {
  const { text, kind, name, place, isImported } = userText;
  if (kind === 'uri') return uriSecrets(text, isImported);
  if (kind === 'port')
    return isImported && Number(text) ? [{ start: 0, end: text.length, reason: kind, standIn: '0' }] : [];
  const isSecret = isImported || (name !== undefined && isSensitiveName(name));
  const isNamedInLabel = kind === 'template' || kind === 'field' || isImported || name === 'password';
  const under = isSecret ? (isNamedInLabel && !place.endsWith(` ${name}`) ? name : '') : undefined;
  if (kind === 'template') return inTemplate(text, under);
  if (hasLiterals(userText) && !(isSecret && name === 'password'))
    return pythonSecrets(text, kind === 'python' || kind === 'field' ? inTemplate : inData, kind !== 'python', under);
  if (kind === 'field' || kind === 'python') return inTemplate(text, under);
  return under === undefined ? findSecrets(text, kind) : wholeValueSpans(text, under, kind);
}

function withPlaceholders(text: string, spans: SecretSpan[]): string {
  let [result, position] = ['', 0];
  for (const { start, end, standIn = PLACEHOLDER } of spans) {
    result += text.slice(position, start) + standIn;
    position = end;
  }
  return result + text.slice(position);
}

export interface Withholding {
  scenario: FullScenario;
  /** A label for each secret found, whether withheld or included. */
  labels: string[];
}

/**
 * The one rule for what leaves the tab: placeholders stand in for secrets, except those whose labels are `included`.
 * `leftOut` holds mocks that do not leave at all, whose secrets may still be repeated in what does.
 */
export function withholdSecrets(
  original: FullScenario,
  included: readonly string[] = [],
  leftOut?: FullScenario,
): Withholding {
  const labels = new Set<string>();
  const isIncluded = new Set(included);
  const secrets: [secret: string, label: string][] = [];

  function find(userText: UserText): SecretSpan[] {
    const { text, place, isImported, name = '' } = userText;
    return secretsOf(userText).flatMap((span) => {
      const secret = text.slice(span.start, span.end);
      if (secret === PLACEHOLDER || span.start === span.end) return [];
      const label = span.reason && !place.endsWith(` ${span.reason}`) ? `${place}: ${span.reason}` : place;
      // Most imported values are ordinary, and a date format or a query that a template repeats is no copy of one.
      if (!isImported || isSensitiveName(name) || !/\s|%[a-z]\b/i.test(secret)) secrets.push([secret, label]);
      return { ...span, reason: label };
    });
  }

  function withhold(text: string, spans: SecretSpan[]): string {
    for (const { reason } of spans) labels.add(reason);
    return withPlaceholders(
      text,
      spans.filter(({ reason }) => !isIncluded.has(reason)),
    );
  }

  if (leftOut) rewriteTexts(leftOut, (userText) => (find(userText), userText.text));
  let scenario = rewriteTexts(original, (userText) => withhold(userText.text, find(userText)));
  // A secret that the user includes stays wherever it is, even if it has a second label.
  const kept = new Set(secrets.filter(([, label]) => isIncluded.has(label)).map(([secret]) => secret));
  const findCopies = copyFinder(secrets.filter(([secret, label]) => isIncluded.has(label) || !kept.has(secret)));
  if (findCopies)
    scenario = rewriteTexts(scenario, (userText) => {
      const { text } = userText;
      return withhold(text, hasLiterals(userText) ? pythonSecrets(text, findCopies) : findCopies(text));
    });
  const withheld = new Set([...stillWithheld(original), ...[...labels].filter((label) => !isIncluded.has(label))]);
  return { scenario: { ...scenario, withheld: [...withheld] }, labels: [...labels] };
}

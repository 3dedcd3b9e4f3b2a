import { PLACEHOLDER, stillWithheld, type FullScenario } from '../scenario';
import { isSensitiveName } from '../sensitive-names';
import { copyFinder } from './copies';
import { pythonSecrets, type StringFinder } from './python';
import { findSecrets, merged, NOT_SECRET, outsideTags, wholeValueSpans, type SecretSpan } from './spans';
import { rewriteTexts, type UserText } from './texts';
import { uriSecrets } from './uri';

/** Longer than any name that Airflow stores. */
const MAX_LABEL_PART = 300;

/** About 10,000 lines. Longer code and JSON are searched by their look, which is cheaper. */
const MAX_TOKENIZED_SIZE = 500_000;
const TOO_MUCH = 'all of it, as it has too many secrets to list';

function isJsonContainer(text: string): boolean {
  try {
    return /^\s*[[{]/.test(text) && !!JSON.parse(text);
  } catch {
    return false;
  }
}

/** Whether its strings can be told exactly, and so withheld without breaking what is around them. */
function hasLiterals({ text, kind }: UserText): boolean {
  if (kind === 'template' || text.length > MAX_TOKENIZED_SIZE) return false;
  const isString = (kind === 'data' || kind === 'field') && /^\s*"/.test(text);
  return kind === 'python' || isJsonContainer(isString ? `[${text}]` : text);
}

/** A text that is past searching, by our count or by the stack of a regular expression, is withheld whole. */
function searched({ text }: UserText, search: () => SecretSpan[], reason: string): SecretSpan[] {
  try {
    return search();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return [{ start: 0, end: text.length, reason }];
  }
}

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
  const { text, kind, name = '', place, isImported } = userText;
  if (kind === 'uri') return uriSecrets(text, isImported);
  if (kind === 'port')
    return isImported && Number(text) ? [{ start: 0, end: text.length, reason: kind, standIn: '0' }] : [];
  const isSecret = isImported || isSensitiveName(name);
  const isNamedInLabel = kind === 'template' || kind === 'field' || isImported || name === 'password';
  const reason = isNamedInLabel && !place.endsWith(` ${name}`) ? name.slice(0, MAX_LABEL_PART) : '';
  const under = isSecret ? reason : undefined;
  if (!isSecret && !text.includes('@') && !isSensitiveName(text)) return [];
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
    const { text, isImported, name = '' } = userText;
    const [place, isSurelySecret] = [userText.place.slice(0, MAX_LABEL_PART), !isImported || isSensitiveName(name)];
    return searched(userText, () => secretsOf(userText), TOO_MUCH).flatMap((span) => {
      const secret = text.slice(span.start, span.end);
      if (secret === PLACEHOLDER || span.start === span.end) return [];
      const label = span.reason && !place.endsWith(` ${span.reason}`) ? `${place}: ${span.reason}` : place;
      // Most imported values are ordinary, and a date format or a query that a template repeats is no copy of one.
      if (isSurelySecret || !/\s|%[a-z]\b/i.test(secret)) secrets.push([secret, label]);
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
      const search = () => {
        const copies = findCopies(text);
        return copies.length > 0 && hasLiterals(userText) ? pythonSecrets(text, findCopies) : copies;
      };
      return withhold(text, searched(userText, search, `${userText.place}: ${TOO_MUCH}`));
    });
  const withheld = new Set([...stillWithheld(original), ...[...labels].filter((label) => !isIncluded.has(label))]);
  return { scenario: { ...scenario, withheld: [...withheld] }, labels: [...labels] };
}

import { PLACEHOLDER } from '../scenario';
import { wordSet } from '../../python/text/word-set';
import { isSecretName } from '../sensitive-names';
import { HOLE, weakened, type Clue, type Found } from './found';

// Whether a value is a secret, given how strong the clue before it is.

const PLAIN_WORDS =
  wordSet(`true false null none nil yes no on off ok done success failed default auto required optional
  enabled disabled expired invalid valid refreshed rotated unknown undefined missing empty redacted hidden masked str string text varchar int integer bool
  boolean bytes bearer basic token oauth ${PLACEHOLDER.toLowerCase()}`);

/** What a shell, `format` or `%` fills in, and what `HOLE` masks. */
const FILLED_IN =
  /\ue000+|\$\{[^}]*\}?|\$\([^)]*\)?|\$[A-Z_][A-Z\d_]+\b|\{\{[^]*?\}\}|\{[a-z_.]*\d?\}|\{[A-Z_]+\}|%\(\w+\)s|%s\b/g;
const SHELL_VARIABLE = /^\$(?:[A-Za-z_]\w*|\d|[@*])$|^%\w+%$/;
const SAMPLE = /^(?:<[^<>]*>|\[[A-Za-z_ ]+\]|[*xX.]+|`[^`]*`|~[a-z_]+~|your[-_ ][a-z_ -]+)$/i;
const LOCATION =
  /^(?:[a-z][\w+.-]*:\/\/|arn:|projects\/|vault:|file:|env:|[A-Z]:\\|(?:~|\.{1,2})\/|\/[a-z_.-]+(?:\/|$))|^[\w./-]+\.(?:json|pem|p8|p12|key|txt|ya?ml|csv|sql|parquet|gz|keytab|jks|cfg|ini)$/;
const TIMESTAMP = /\d{4}-?\d\d-?\d\dT\d\d[\d:.]*Z?/g;
const SCHEME = /^\s*(?:(?:bearer|basic|token|bot|digest|api-?key|ssws|oauth|splunk|geniekey) +)?/i;

const countOf = (pattern: RegExp, text: string) => text.match(pattern)?.length ?? 0;

/** Whether a machine made it: letters and digits, or the two cases, change places more often than they do in words. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, 200).replace(TIMESTAMP, '');
  if (sample.length < 8 || /\s|^[a-z_.-]{3,}[/=].|^0x[\da-f]{40}$/.test(sample) || LOCATION.test(sample)) return false;
  const changes = countOf(/[a-z](?=\d)|\d(?=[a-z])/gi, sample);
  const isWords =
    /^[a-z\d]+(?:[_.-][a-z\d]+)+$/.test(sample) && countOf(/(?<![a-z\d])[a-z]{3,}(?![a-z\d])/g, sample) > 1;
  if (changes >= (isWords ? 6 : 3)) return true;
  return sample.length >= 16 && countOf(/[a-z][A-Z]/g, sample) > sample.length / 5;
}

/** Whether a person may have made it up, as with `hunter2` or `P@ssword`. */
export const looksChosen = (value: string) =>
  looksRandom(value) ||
  (/^[^\s()[\]{}]{6,}$/.test(value) && /[a-z]/i.test(value) && /[\d!@#$%^&*]/.test(value) && !LOCATION.test(value));

/** Whether it names a secret that is kept elsewhere, such as a file or an environment variable. */
export function pointsElsewhere(value: string, name: string): boolean {
  // A webhook's address is itself the secret.
  if (/web_?hook/i.test(name) && /^https?:\/\/[^/]+\/.*\d/.test(value)) return false;
  return LOCATION.test(value) || /^\$(?:\{\w+\}|[A-Z_][A-Z\d_]*)$/.test(value);
}

export const isPlainWord = (value: string) => !/[\p{L}\p{N}]/u.test(value) || PLAIN_WORDS.has(value.toLowerCase());

function isSecret(value: string, { reason, strength }: Clue): boolean {
  if (isPlainWord(value) || SAMPLE.test(value) || pointsElsewhere(value, reason)) return false;
  if (SHELL_VARIABLE.test(value) && !looksRandom(value)) return false;
  if (/^-?[\d.]+$/.test(value)) return /^-?\d{4,}$/.test(value) && (strength !== 'possible' || /pin$/i.test(reason));
  const isPassword = /pass|pw/i.test(reason);
  if (!isPassword && /^[a-z_]+=[^=]/.test(value)) return false;
  if (strength !== 'certain') return strength === 'likely' ? looksChosen(value) : looksRandom(value);
  if (/^[A-Z]+(?:_[A-Z]+)+$/.test(value) && isSecretName(value)) return false;
  if (isPassword) return true;
  // A coin's symbol, a sentence, and a secret's name or path in a vault are no tokens.
  const isName = /^[a-z]+(?:[_/-][a-z]+)+$/.test(value) && (value.includes('/') || isSecretName(value));
  return value.length > 3 && !isName && !/^(?:[A-Z]{4,5}$|(?:[A-Za-z]+ ){3})/.test(value);
}

/** The secret in a value that starts at `start`: all of it, or what is literal in it, but not a scheme such as `Bearer`. */
export function secretsInValue(value: string, start: number, clue: Clue): Found[] {
  const from = SCHEME.exec(value)?.[0].length ?? 0;
  const rest = value.slice(from).trimEnd();
  const whole = { start: start + from, end: start + from + rest.length, reason: clue.reason };
  const masked = rest.replace(FILLED_IN, (field) => HOLE.repeat(field.length));
  if (clue.strength === 'certain' && (/^\ue000+$/.test(masked) || /^\$(?:[a-z_]+|[A-Z])$/.test(rest)))
    return [{ ...whole, isReference: true }];
  if (!/[\ue000\ue001]/.test(masked)) return isSecret(rest, clue) ? [whole] : [];
  // Beside a value that is filled in, plain words are a prefix or a suffix.
  const clueAt = (from: number, to: number) =>
    masked[from - 1] === HOLE || masked[to] === HOLE ? weakened(clue, 'likely') : undefined;
  return [...masked.matchAll(/[^\ue000\ue001]+/g)]
    .filter(({ 0: part, index }) => isSecret(part.trim(), clueAt(index, index + part.length) ?? clue))
    .map(({ 0: part, index }) => {
      const at = whole.start + index + part.search(/\S/);
      return { ...whole, start: at, end: at + part.trim().length, partOf: whole };
    });
}

import { withDefaults } from '../../jinja/options';
import { PLACEHOLDER, type FullScenario } from '../scenario';
import { secrecyOf } from '../sensitive-names';
import { MAX_NAME_IN_LABEL, textsOf, type UserText } from '../texts';
import type { Secret } from '../withholding';
import { isSecretBox, uriSecrets, wholeBox } from './boxes';
import { COPY, copyFinder, markFinder } from './copies';
import { merged, type Clue, type Found, type Search } from './found';
import { namedValues } from './named-values';
import { placedValues } from './places';
import { Reader } from './reader';
import { shapedValues } from './shapes';

const TOO_MUCH = 'all of it, as it has too many secrets to list';
/** `$name`, `{name}`, `{{ name }}` or a bare name, and the same for a param or a variable. */
const REFERENCE = /^[\s${-]*(params\.|var\.value\.)?([A-Za-z_]\w*)[\s}-]*$/;

/** The rules for names, places and shapes. `aliases` are names that stand where a secret would. */
function rules(aliases: ReadonlySet<string> = new Set()): Search {
  const clues = new Map<string, Clue | undefined>();
  function clueIn(name: string): Clue | undefined {
    if (!clues.has(name)) {
      const strength = aliases.has(name) ? 'likely' : secrecyOf(name);
      clues.set(name, strength && { reason: name, strength });
    }
    return clues.get(name);
  }
  // Most of a DAG's strings are single words, which can be secrets only by their shape.
  const inText = (text: string) =>
    /[\s:=>]/.test(text)
      ? [...namedValues(text, clueIn), ...placedValues(text, clueIn), ...shapedValues(text)]
      : shapedValues(text);
  return { clueIn, inText };
}

/** A text that is past searching, by our count or by the stack of a regular expression, is withheld whole. */
function orAll({ text, kind }: UserText, search: () => Found[]): Found[] {
  try {
    return merged(search());
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return [
      { start: 0, end: text.length, reason: TOO_MUCH, standIn: kind === 'data' ? `"${PLACEHOLDER}"` : undefined },
    ];
  }
}

function read(userText: UserText, search: Search, scenario: FullScenario): Found[] {
  const { text, kind, name = '', part } = userText;
  const reader = new Reader(search, withDefaults(scenario.jinjaOptions));
  const clue = search.clueIn(name);
  if (kind === 'python') return reader.python(text);
  if (kind === 'uri') return uriSecrets(text, reader);
  if (kind === 'template' || part === 'password') return reader.template(text, clue);
  // A bare number must not gain quotes, which `var.value` would print.
  return reader
    .data(text, clue)
    .map((one) => (kind === 'box' && one.standIn && one.start === 0 ? { ...one, standIn: '0' } : one));
}

const literals = (found: Found[], { text }: UserText) =>
  found.filter(
    ({ start, end, standIn, isReference }) => !isReference && text.slice(start, end) !== (standIn ?? PLACEHOLDER),
  );

/** What the rules find in each text. A literal that is only put in a secret's place by its name counts too. */
function byRules(texts: UserText[], scenario: FullScenario): Found[][] {
  const search = (userText: UserText, using: Search) =>
    orAll(userText, () => (isSecretBox(userText) ? wholeBox(userText) : read(userText, using, scenario)));
  const plainRules = rules();
  const found = texts.map((userText) => search(userText, plainRules));
  const references = texts.map(({ text }, index) =>
    found[index]
      .filter(({ isReference }) => isReference)
      .map(({ start, end }) => REFERENCE.exec(text.slice(start, end)))
      .filter((match) => match !== null)
      .filter(([, , name]) => secrecyOf(name) !== 'certain'),
  );
  const mocks = new Set(references.flat().flatMap(([, owner, name]) => (owner ? name : [])));
  const mockRules = rules(mocks);
  return texts.map((userText, index) => {
    const own = references[index].map(([, , name]) => name);
    const isReferred = userText.place === 'Params' ? mocks.size > 0 : mocks.has(userText.name ?? '');
    if (own.length === 0 && !isReferred) return literals(found[index], userText);
    return literals(search(userText, isReferred ? mockRules : rules(new Set(own))), userText);
  });
}

/** Makes one secret of each value's spans, under a label that no other has. */
class Labeller {
  readonly #counts = new Map<string, number>();

  secretsOf({ place, part = '', name }: UserText, textIndex: number, found: Found[]): Secret[] {
    const secrets = new Map<Found | string, Secret>();
    for (const one of found) {
      const { start, end, standIn } = one;
      const reason = one.reason === name && place.endsWith(` ${name}`) ? '' : one.reason;
      const value = one.reason === part ? part : (one.partOf ?? one);
      const secret = secrets.get(value) ?? { label: this.#label(place, reason), textIndex, spans: [] };
      secret.spans.push({ start, end, standIn });
      secrets.set(value, secret);
    }
    return [...secrets.values()];
  }

  #label(place: string, reason: string): string {
    const label = reason ? `${place}: ${reason.slice(0, MAX_NAME_IN_LABEL)}` : place;
    let count = this.#counts.get(label) ?? 0;
    let unused = label;
    while (this.#counts.has(unused)) unused = `${label} (${++count})`;
    this.#counts.set(unused, 1).set(label, Math.max(count, 1));
    return unused;
  }
}

export interface FindingOptions {
  /** What does not leave at all, whose secrets may still be repeated in what does. */
  leftOut?: FullScenario;
  /** Texts that the sender marked as secret. */
  marked?: readonly string[];
}

/** Every value of a scenario that is withheld by default, in the order of its texts. */
export function findSecrets(scenario: FullScenario, { leftOut, marked = [] }: FindingOptions = {}): Secret[] {
  const texts = textsOf(scenario);
  const allTexts = leftOut ? [...texts, ...textsOf(leftOut)] : texts;
  const ruled = byRules(allTexts, scenario);
  const valuesIn = (index: number) => ruled[index].map(({ start, end }) => allTexts[index].text.slice(start, end));
  const findCopies = copyFinder(allTexts.flatMap((_, index) => valuesIn(index)));
  const findMarked = markFinder(marked);
  const repeats: Search = {
    clueIn: () => undefined,
    inText: (text) => [...(findCopies?.(text) ?? []), ...findMarked(text)],
  };

  const labeller = new Labeller();
  const secrets = texts.flatMap((userText, index) => {
    const found = orAll(userText, () => [
      ...ruled[index],
      ...(userText.isImported ? wholeBox(userText) : []),
      ...(findCopies || marked.length > 0 ? read(userText, repeats, scenario) : []),
    ]);
    return labeller.secretsOf(userText, index, literals(found, userText));
  });

  const valueOf = ({ textIndex, spans: [{ start, end }] }: Secret) => texts[textIndex].text.slice(start, end);
  const isCopy = ({ label }: Secret) => label.includes(`: ${COPY}`);
  const originals = new Map(
    secrets.filter((secret) => !isCopy(secret)).map((secret) => [valueOf(secret), secret.label]),
  );
  return secrets.map((secret) => (isCopy(secret) ? { ...secret, copyOf: originals.get(valueOf(secret)) } : secret));
}

import { PLACEHOLDER, type FullScenario } from './scenario';
import { textsOf } from './texts';

/** A number's placeholder is 0, as a whole box or a value in JSON. */
const ANY_PLACEHOLDER = new RegExp(String.raw`${PLACEHOLDER}|(?:^|[:[,])\s?-?0(?:\.0)?(?=\s*(?:$|[,\]}]))`, 'm');
/** With more labels for one place, finding each one's own value costs more than it tells. */
const MAX_TOLD_APART = 50;

interface Label {
  label: string;
  /** The name that the value stands under, or what else made it a secret. */
  reason: string;
  /** Which of the values with that reason it is, from 0. */
  ordinal: number;
}

/** Whether the text after the label's name, up to the next label's name, still has a placeholder. */
function standsIn(text: string, { reason, ordinal }: Label, siblings: Label[]): boolean {
  const afterName = reason ? text.split(reason).slice(1) : [];
  if (afterName.length === 0 || siblings.length === 1) return true;
  const isToldApart = afterName.length === siblings.filter((other) => other.reason === reason).length;
  const otherNames = siblings.map((other) => other.reason).filter((name) => name && !reason.includes(name));
  return (isToldApart ? afterName.slice(ordinal, ordinal + 1) : afterName).some((rest) =>
    ANY_PLACEHOLDER.test(otherNames.reduce((value, name) => value.split(name, 1)[0], rest)),
  );
}

/** The labels in `withheld` whose placeholders the user has not replaced since. */
export function stillWithheld(scenario: FullScenario): string[] {
  if (scenario.withheld.length === 0) return [];
  const texts = new Map<string, string>();
  for (const { place, part, text } of textsOf(scenario))
    texts.set(place, `${texts.get(place) ?? ''}${part ? `${part}: ` : ''}${text}\n`);

  const labelsByPlace = new Map<string, Label[]>();
  for (const label of scenario.withheld) {
    const [, named = label, count = '1'] = (!texts.has(label) && /^(.*) \((\d+)\)$/s.exec(label)) || [];
    const ends = [named.length, ...[...named.matchAll(/: /g)].slice(0, 9).map(({ index }) => index)];
    // A link of the first release may name a mock that it left out, whose value another text repeated.
    const place = ends.map((end) => named.slice(0, end)).find((start) => texts.has(start)) ?? '';
    const labels = labelsByPlace.get(place) ?? [];
    labels.push({ label, reason: place && named.slice(place.length + 2), ordinal: Number(count) - 1 });
    labelsByPlace.set(place, labels);
  }

  return [...labelsByPlace].flatMap(([place, labels]) => {
    const text = texts.get(place);
    const hasAny = text ? ANY_PLACEHOLDER.test(text) : [...texts.values()].some((any) => any.includes(PLACEHOLDER));
    const isLeft = (label: Label) => !text || labels.length > MAX_TOLD_APART || standsIn(text, label, labels);
    return hasAny ? labels.filter(isLeft).map(({ label }) => label) : [];
  });
}

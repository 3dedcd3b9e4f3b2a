import type { Span } from '../python/errors';
import { stillWithheld } from './placeholders';
import { PLACEHOLDER, type FullScenario } from './scenario';
import { rewriteTexts } from './texts';

/** One value that is withheld unless its label is included. */
export interface Secret {
  /** No other secret of the scenario has it. */
  label: string;
  /** Which of the scenario's `textsOf` holds it. */
  textIndex: number;
  /** More than one where it is cut by quotes or tags, or is all the values of a box. */
  spans: (Span & { standIn?: string })[];
  /** The label of the secret that it repeats. Including that one includes this. */
  copyOf?: string;
}

/** What may leave the device. `scenario` still holds the secrets. */
export interface Outgoing {
  scenario: FullScenario;
  secrets: Secret[];
}

export const isIncluded = ({ label, copyOf }: Secret, included: ReadonlySet<string>) =>
  included.has(label) || (copyOf !== undefined && included.has(copyOf));

/** The scenario as it leaves: with placeholders for its secrets, except those whose labels are included. */
export function withhold({ scenario, secrets }: Outgoing, includedLabels: readonly string[] = []): FullScenario {
  const included = new Set(includedLabels);
  const withheld = secrets.filter((secret) => !isIncluded(secret, included));
  const spansByText: Secret['spans'][] = [];
  for (const { textIndex, spans } of withheld) for (const span of spans) (spansByText[textIndex] ??= []).push(span);

  let textIndex = 0;
  const shared = rewriteTexts(scenario, ({ text }) => {
    const spans = (spansByText[textIndex++] ?? []).sort((a, b) => a.start - b.start);
    const replaced = spans.map(
      ({ start, standIn = PLACEHOLDER }, index) => text.slice(spans[index - 1]?.end ?? 0, start) + standIn,
    );
    return replaced.join('') + text.slice(spans.at(-1)?.end ?? 0);
  });
  const labels = new Set([...stillWithheld(scenario), ...withheld.map(({ label }) => label)]);
  return { ...shared, imported: {}, withheld: [...labels] };
}

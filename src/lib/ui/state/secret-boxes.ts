import { secretParts, withoutSecretParts } from '../../scenario/connection-secrets';
import { own, PLACEHOLDER, type ConnectionFields, type FullScenario } from '../../scenario/scenario';
import { isSecretName } from '../../scenario/sensitive-names';

// The only text that is not stored on the device as it was typed: the boxes that exist to hold a secret.

export const FIELDS_WITH_SECRETS = ['variables', 'environment', 'connections'] as const;

export type SecretField = (typeof FIELDS_WITH_SECRETS)[number];
export type Mocks = Pick<FullScenario, SecretField>;
/** `value` is the one box of a variable, or of a connection that is given as a URI. */
export type BoxName = 'value' | 'password' | 'extra';

/** What is stored beside the mocks about their boxes, each of which goes by its `boxId`. */
export interface SecretNotes {
  /** The boxes that the user chose to keep on the device. */
  kept: string[];
  /** The boxes whose secrets were left out, each with the names of those secrets. */
  toFill: Record<string, string[]>;
}

export interface SecretBox {
  id: string;
  field: SecretField;
  row: string;
  box: BoxName;
  text: string;
  /** The names of the secrets that it holds now. */
  secrets: string[];
  /** Its text with nothing where those are. */
  blanked: string;
}

export const noMocks = (): Mocks => ({ variables: {}, environment: {}, connections: {} });

export const boxId = (field: SecretField, box: BoxName, row: string) => `${field}/${box}/${row}`;

const namesIn = (connection: string | ConnectionFields) => secretParts(connection).map(({ name }) => name);

const wholeText = (text: string, name: string) => ({ text, secrets: text ? [name] : [], blanked: '' });
const inUri = (text: string) => ({ text, secrets: namesIn(text), blanked: withoutSecretParts(text) });
const inJson = (text: string) => ({
  text,
  secrets: namesIn({ extra: text }),
  blanked: withoutSecretParts({ extra: text }).extra,
});

function boxesOfRow(field: SecretField, row: string, value: string | ConnectionFields): SecretBox[] {
  const place = (box: BoxName) => ({ id: boxId(field, box, row), field, row, box });
  if (typeof value !== 'string')
    return [
      { ...place('password'), ...wholeText(value.password ?? '', 'password') },
      { ...place('extra'), ...inJson(value.extra ?? '') },
    ];
  const isConnection = field === 'connections' || (field === 'environment' && row.startsWith('AIRFLOW_CONN_'));
  if (isConnection) return [{ ...place('value'), ...(/^\s*\{/.test(value) ? inJson(value) : inUri(value)) }];
  return isSecretName(row) ? [{ ...place('value'), ...wholeText(value, 'value') }] : [];
}

/** Records are never changed in place, so a key typed elsewhere costs no search of thousands of mocks. */
const boxesByRecord = new WeakMap<object, SecretBox[]>();

/** Every box that can hold a secret, filled or not. */
export function secretBoxes(mocks: Mocks): SecretBox[] {
  return FIELDS_WITH_SECRETS.flatMap((field) => {
    const record = mocks[field];
    const boxes =
      boxesByRecord.get(record) ?? Object.entries(record).flatMap(([row, value]) => boxesOfRow(field, row, value));
    boxesByRecord.set(record, boxes);
    return boxes;
  });
}

/** The boxes that hold a secret of the user's own: no placeholder, and nothing that came with the `given` mocks. */
export function filledBoxes(mocks: Mocks, given?: Mocks): SecretBox[] {
  const givenTexts = new Map((given ? secretBoxes(given) : []).map(({ id, text }) => [id, text]));
  return secretBoxes(mocks).filter(
    ({ id, text, blanked }) =>
      text.replaceAll(PLACEHOLDER, '') !== blanked && text !== blanked && text !== givenTexts.get(id),
  );
}

/** The boxes whose secrets were left out and have not been typed again, each with the names that it lacks. */
export function boxesToFill(mocks: Mocks, { toFill }: SecretNotes): (SecretBox & { lacks: string[] })[] {
  return secretBoxes(mocks).flatMap((box) => {
    const lacks = own(toFill, box.id)?.filter((name) => !box.secrets.includes(name));
    return lacks?.length ? { ...box, lacks } : [];
  });
}

/** The rows of a field that had secrets left out, whether or not those have been typed since. */
export const rowsToFill = ({ toFill }: SecretNotes, field: string): string[] =>
  Object.keys(toFill)
    .filter((id) => id.startsWith(`${field}/`))
    .map((id) => id.split('/').slice(2).join('/'));

function withTexts(mocks: Mocks, boxes: SecretBox[], textOf: (box: SecretBox) => string): Partial<Mocks> {
  const changed = new Map<SecretField, Map<string, string | ConnectionFields>>();
  for (const box of boxes) {
    const rows = changed.get(box.field) ?? new Map(Object.entries(mocks[box.field]));
    const row = rows.get(box.row);
    rows.set(box.row, typeof row === 'object' ? { ...row, [box.box]: textOf(box) } : textOf(box));
    changed.set(box.field, rows);
  }
  return Object.fromEntries([...changed].map(([field, rows]) => [field, Object.fromEntries(rows)]));
}

/** The whole texts of the boxes that only the tab keeps. */
export type TabSecrets = Record<string, string>;

export interface SplitSecrets {
  /** The fields that differ on the device. */
  blanked: Partial<Mocks>;
  notes: SecretNotes;
  forTab: TabSecrets;
}

export function splitSecrets(mocks: Mocks, notes: SecretNotes, given?: Mocks): SplitSecrets {
  const kept = new Set(notes.kept);
  const locked = filledBoxes(mocks, given).filter(({ id }) => !kept.has(id));
  const toFill = new Map(boxesToFill(mocks, notes).map(({ id, lacks }) => [id, lacks]));
  for (const { id, secrets } of locked) toFill.set(id, [...new Set([...secrets, ...(toFill.get(id) ?? [])])]);
  return {
    blanked: withTexts(mocks, locked, ({ blanked }) => blanked),
    notes: { kept: notes.kept, toFill: Object.fromEntries(toFill) },
    forTab: Object.fromEntries(locked.map(({ id, text }) => [id, text])),
  };
}

/** Puts the tab's secrets back, except into a box that another tab has changed since. */
export function withTabSecrets(scenario: FullScenario, secrets: TabSecrets): FullScenario {
  const known = secretBoxes(scenario).filter(({ id }) => Object.hasOwn(secrets, id));
  const filled = secretBoxes({ ...scenario, ...withTexts(scenario, known, ({ id }) => secrets[id]) });
  const blankedOf = new Map(filled.map(({ id, blanked }) => [id, blanked]));
  const unchanged = known.filter(({ id, text }) => blankedOf.get(id) === text);
  return { ...scenario, ...withTexts(scenario, unchanged, ({ id }) => secrets[id]) };
}

/** The notes after a row has been given another name. */
export function withRowRenamed(notes: SecretNotes, field: SecretField, from: string, to: string): SecretNotes {
  const boxes = ['value', 'password', 'extra'] as const;
  const moves = new Map(boxes.map((box) => [boxId(field, box, from), boxId(field, box, to)]));
  const taken = new Set(moves.values());
  const move = (id: string) => moves.get(id) ?? (taken.has(id) ? [] : id);
  return {
    kept: notes.kept.flatMap(move),
    toFill: Object.fromEntries(
      Object.entries(notes.toFill).flatMap(([id, names]) => [move(id)].flat().map((moved) => [moved, names])),
    ),
  };
}

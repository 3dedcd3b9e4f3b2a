import type { Importable } from '../../scenario/scenario';
import type { Playground } from '../state/playground.svelte';
import { addMock, NOUNS, revealText, type RowField } from './boxes';

export interface MissingMock {
  noun: string;
  name: string;
  /** The kind of file that could give it a value. */
  importable?: Importable;
  /** Makes a box for its value, and puts the caret there. */
  set(playground: Playground): Promise<void>;
}

const inRow =
  (field: RowField, isJson = false) =>
  (name: string): MissingMock => ({
    noun: NOUNS[field],
    name,
    importable: field === 'settings' ? undefined : field,
    set: (playground) => addMock(playground, field, name, isJson),
  });

const inConf = (noun: string) => (name: string) => ({
  noun,
  name,
  set: () => revealText('Run conf'),
});

function xcom(name: string): MissingMock {
  const [, taskId, key] = /^([^[]*)(?:\[(.*)\])?$/.exec(name)!;
  return {
    noun: 'XCom',
    name,
    set(playground) {
      playground.update({ xcoms: [...playground.scenario.xcoms, { taskId, ...(key && { key }), value: '""' }] });
      return revealText('XComs', 1);
    },
  };
}

const BY_PREFIX = Object.entries({
  'var.value.': inRow('variables'),
  'var.json.': inRow('variables', true),
  'conn.': inRow('connections'),
  'environment.': inRow('environment'),
  'conf.': inRow('settings'),
  'dag_run.conf.': inConf('run conf key'),
  'params.': inConf('param'),
  'xcom.': xcom,
});

/** The mocks behind placeholders such as `var.value.bucket`, each once. */
export function missingMocks(placeholders: Iterable<string>): MissingMock[] {
  const mocks = [...placeholders].sort().flatMap((placeholder) => {
    const known = BY_PREFIX.find(([prefix]) => placeholder.startsWith(prefix));
    return known ? known[1](placeholder.slice(known[0].length)) : [];
  });
  // A variable that is read in both ways starts as JSON, which sorts first.
  const byLabel = new Map(mocks.toReversed().map((mock) => [`${mock.noun} ${mock.name}`, mock]));
  return [...byLabel.values()].reverse();
}

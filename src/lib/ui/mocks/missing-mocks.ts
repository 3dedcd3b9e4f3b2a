import { own, type Importable } from '../../scenario/scenario';
import { focusMock } from '../output/setups';
import type { Playground } from '../state/playground.svelte';

export interface MissingMock {
  noun: string;
  name: string;
  /** The kind of file that could give it a value. */
  importable?: Importable;
  /** Makes a box for its value, and puts the caret there. */
  set(playground: Playground): Promise<void>;
}

function inRow(
  noun: string,
  field: Importable | 'settings',
  emptyValue: string | object,
): (name: string) => MissingMock {
  return (name) => ({
    noun,
    name,
    importable: field === 'settings' ? undefined : field,
    set(playground) {
      playground.update({
        [field]: {
          ...playground.scenario[field],
          [name]: own<unknown>(playground.scenario[field], name) ?? emptyValue,
        },
      });
      const row = `[role=group][aria-label="${CSS.escape(`${noun} ${name}`)}"]`;
      return focusMock(`${row} .value :is(input, textarea)`, undefined, field === 'settings' ? 'Run' : 'Mocks');
    },
  });
}

const inConf = (noun: string) => (name: string) => ({
  noun,
  name,
  set: () => focusMock('[data-section="Run conf"] textarea'),
});

function xcom(name: string): MissingMock {
  const [, taskId, key] = /^([^[]*)(?:\[(.*)\])?$/.exec(name)!;
  return {
    noun: 'XCom',
    name,
    set(playground) {
      playground.update({ xcoms: [...playground.scenario.xcoms, { taskId, ...(key && { key }), value: '""' }] });
      return focusMock('[data-section=XComs] textarea', 1);
    },
  };
}

const BY_PREFIX = Object.entries({
  'var.value.': inRow('variable', 'variables', ''),
  'var.json.': inRow('variable', 'variables', '{}'),
  'conn.': inRow('connection', 'connections', {}),
  'environment.': inRow('environment variable', 'environment', ''),
  'conf.': inRow('setting', 'settings', ''),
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

import { describe, expect, it } from 'vitest';
import { render } from '../../src/lib/index';
import { realAttributes, scenarioPrinting } from './reachable.js';

// Each probe adds 0, since Airflow 1.10 prints what is missing as nothing.
const MISSING = /has no attribute|is undefined/;

describe.each(['1.10', '2.10', '3.1'])('in Airflow %s', (airflow) => {
  const print = (expression) => render({ ...scenarioPrinting(expression, airflow), airflow });
  const attributes = [...realAttributes(airflow)].filter(({ name }) => !name.startsWith('_'));

  it('each real attribute is there or not simulated, and never missing', async () => {
    const faults = [];
    for (const { expression } of attributes) {
      const { message } = await print(`${expression} + 0`);
      if (MISSING.test(message)) faults.push([expression, message]);
    }
    expect(attributes.length).toBeGreaterThan(1000);
    expect(faults).toEqual([]);
  });

  it('a name that Python lacks is missing', async () => {
    for (const value of ['ds', 'dag', 'dag.start_date', 'macros', 'macros.time'])
      expect((await print(`${value}.made_up + 0`)).message).toMatch(MISSING);
  });

  it('each real attribute ends in an outcome, whatever it is called with', async () => {
    for (const { expression } of attributes)
      for (const args of ['', 'none', '1', '"a", "b"', '[1], {}, 1.5', 'absent', 'zz=1'])
        await expect(print(`${expression}(${args})`), `${expression}(${args})`).resolves.toBeTypeOf('object');
  });
});

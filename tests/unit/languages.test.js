import { expect, it } from 'vitest';
import { startsAsSql } from '../../src/lib/assist/languages';

it.each([
  'select 1',
  '-- Orders\r\n/* of a * day */ (\n  WITH a AS (SELECT 1)',
  '#standardSQL\nMERGE t USING s',
  'EXPORT DATA OPTIONS(uri = "x")',
  'TRUNCATE orders',
])('%j is SQL', (text) => expect(startsAsSql(text)).toBe(true));

it.each([
  'export DAY=1',
  'declare -a days',
  'truncate -s 0 log',
  '# select the day\necho',
  'selected rows',
  `${'#'.repeat(80)}\n${'/* a */'.repeat(80)}echo`,
])('%j is not', (text) => expect(startsAsSql(text)).toBe(false));

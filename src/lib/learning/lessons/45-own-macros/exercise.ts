import { SQL_TASK, type Exercise } from '../../exercise';

const macros = (functions: string, filters: string) => `def fiscal_year(date):
    """A fiscal year starts in April."""
    return date.year if date.month >= 4 else date.year - 1


def shout(text):
    return text.upper() + "!"
${functions}

user_defined_macros = {"fiscal_year": fiscal_year}
user_defined_filters = {"shout": shout${filters}}
`;
const SQL_TEXT = `

def sql_text(text):
    return "'" + text.replace("'", "''") + "'"
`;
const query = (shop: string, year: string) => `SELECT * FROM sales\nWHERE shop = ${shop}\n  AND year = ${year}`;

export default {
  start: {
    ...SQL_TASK,
    template: query('{{ params.shop | sql_text }}', '{{ fiscal_year(logical_date) }}'),
    python: macros('', ''),
    params: '{"shop": "Corner Shop"}',
  },
  solution: { python: macros(SQL_TEXT, ', "sql_text": sql_text') },
  opens: 'Mock data',
  checks: [
    { label: 'A plain name', expected: query("'Corner Shop'", '2023') },
    { label: 'A name with a quote', inputs: { params: `{"shop": "Ann's"}` }, expected: query("'Ann''s'", '2023') },
    {
      label: 'Two quotes, in the next fiscal year',
      inputs: { params: `{"shop": "Fish 'n' Chips"}`, logicalDate: '2024-04-01T00:00:00Z' },
      expected: query("'Fish ''n'' Chips'", '2024'),
    },
  ],
} satisfies Exercise;

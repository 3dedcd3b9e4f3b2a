/** Text that would break out of a Python string, a shell word, a here-document or a Markdown block. */
export const AWKWARD_TEXTS = [
  `it's "quoted" '''thrice''' """and again"""`,
  'back\\slash \\n \\',
  '`echo no` $(echo no) $HOME ```` !!',
  'two\nlines\nEND\n)\n',
  'tab\there\r\nand %s %b \\0101',
  'données 😀 \u2028 \x7f',
  '-n',
  '</code><img src=x> [a](b) **c** | d',
];

/** A scenario with the text in every place that can hold it. */
export function scenarioHolding(text) {
  const json = JSON.stringify({ [text]: text });
  return {
    template: `${text} {{ params }} {{ dag_run.conf }} {{ var.value.a }} {{ ti.xcom_pull(task_ids='up') }} {% include "it's a/b $x.sql" %}`,
    params: json,
    conf: json,
    variables: { a: text },
    xcoms: [{ taskId: 'up', value: json }],
    files: { "it's a/b $x.sql": text },
  };
}

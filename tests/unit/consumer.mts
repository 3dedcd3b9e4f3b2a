// A program that uses the built package. A test checks its types; nothing runs it.
import { diagnose, fromLink, render, toLink, type Scenario } from 'airflow-template-playground';

const scenario: Scenario = await fromLink(await toLink({ template: '{{ ds }}' }, 'https://example.com/'));
const [hint] = await diagnose(scenario);
const outcome = await render(hint.fixed ?? scenario);
export const text: string =
  'text' in outcome ? outcome.text : 'error' in outcome ? outcome.message : outcome.unsupported;

// @ts-expect-error There is no such version.
await render({ airflow: '2.9' });

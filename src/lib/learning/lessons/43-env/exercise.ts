import { failureText } from '../../../assist/wording';
import type { Exercise } from '../../exercise';

const sent = (message: string) => ({ conf: JSON.stringify({ message }) });
const env = (message: string) => `{\n  "MESSAGE": "${message}"\n}`;
const safely = (message: string) => `echo "$MESSAGE"\nenv={'MESSAGE': '${message}'}`;
const BREAKOUT = '"; rm -r /data; echo "';

export default {
  start: {
    template: `echo "{{ dag_run.conf['message'] }}"`,
    otherFields: { env: env('') },
    runType: 'manual',
    ...sent('Hello there'),
  },
  solution: { template: 'echo "$MESSAGE"', otherFields: { env: env("{{ dag_run.conf['message'] }}") } },
  opens: 'Mock data',
  read({ text, otherFields }) {
    const outcome = otherFields?.env;
    const variables = outcome && ('text' in outcome ? outcome.text : failureText(outcome));
    return `${text.replace('${MESSAGE}', () => '$MESSAGE')}\nenv=${variables ?? 'None'}`;
  },
  checks: [
    { label: 'A friendly message', expected: safely('Hello there') },
    { label: 'A message that closes the quotes', inputs: sent(BREAKOUT), expected: safely(BREAKOUT) },
    { label: 'A message that holds a command', inputs: sent('$(whoami)'), expected: safely('$(whoami)') },
  ],
} satisfies Exercise;

import { getAttribute } from '../../../python/attributes';
import { Dict } from '../../../python/builtins/dict';
import { NotSimulated } from '../../../python/errors';
import { literalEval } from '../../../python/literal';
import { Opaque } from '../../../python/opaque';
import type { Rules } from '.';

export const SQL_RULES: Rules = {
  SQLExecuteQueryOperator: {
    prepare(self) {
      const parameters = getAttribute(self, 'parameters');
      if (typeof parameters !== 'string') return;
      const parsed = literalEval(parameters);
      if (parsed === undefined)
        throw new NotSimulated(
          "Airflow's error for parameters given as text that is no Python literal, which it reads before any rendering",
        );
      self.setAttribute('parameters', parsed);
    },
  },
  GenericTransfer: {
    // After rendering it reads these as numbers, which may fail.
    construct({ self: { attributes }, doubted }) {
      function numbered(name: string): void {
        attributes.set(name, new Opaque(`the number that is read from ${name}`));
        doubted.add(name);
      }
      const insertArguments = attributes.get('insert_args');
      if (typeof attributes.get('page_size') === 'string') numbered('page_size');
      if (insertArguments instanceof Dict && typeof insertArguments.get('commit_every') === 'string')
        numbered('insert_args');
    },
  },
  SqlToSlackWebhookOperator: {
    construct({ self }) {
      self.attributes.set('slack_message', new Opaque('slack_message, which is rendered only once the query has run'));
    },
  },
};

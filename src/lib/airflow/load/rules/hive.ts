import { getAttribute } from '../../../python/attributes';
import { truthy } from '../../../python/compare';
import { NotSimulated } from '../../../python/errors';
import type { Instance } from '../../../python/interpreter/instance';
import type { Rules } from '.';

function textOf(self: Instance, name: string): string {
  const value = getAttribute(self, name);
  if (typeof value === 'string') return value;
  throw new NotSimulated(`how ${self.ownClass.name} translates a ${name} that is no string`);
}

/** These turn their own languages' variables into Jinja's. */
export const HIVE_RULES: Rules = {
  HiveOperator: {
    prepare(self) {
      if (truthy(getAttribute(self, 'hiveconf_jinja_translate')))
        self.setAttribute('hql', textOf(self, 'hql').replace(/\$\{(?:hiveconf:)?([ \w]*)\}/g, '{{ $1 }}'));
      if (!truthy(getAttribute(self, 'script_begin_tag'))) return;
      const [, ...afterTag] = textOf(self, 'hql').split(textOf(self, 'script_begin_tag'));
      if (afterTag.length > 0) self.setAttribute('hql', afterTag.join('\n'));
    },
  },
  PigOperator: {
    prepare(self) {
      if (truthy(getAttribute(self, 'pigparams_jinja_translate')))
        self.setAttribute('pig', textOf(self, 'pig').replace(/\$([a-zA-Z_]\w*)/g, '{{ $1 }}'));
    },
  },
};

import { PyError } from '../../../python/errors';
import { installation } from '../../installation';
import { BEFORE_2, isIn } from '../../versions/releases';
import type { Rule, Rules } from '.';

/** These two were tried with a hook, which each recorded subclass has and a user's own must name. */
const needsHook: Rule = {
  construct({ facts, self: { ownClass } }) {
    if (facts.name.startsWith('AwsBase') && ownClass.find('aws_hook_class') === undefined)
      throw new PyError('AttributeError', `Class attribute '${ownClass.name}.aws_hook_class' should be set.`);
  },
};

export const AMAZON_RULES: Rules = {
  AwsBaseOperator: needsHook,
  AwsBaseSensor: needsHook,
  S3KeySensor: {
    checks: ['bucket_key'],
    /** Without a bucket's name, 1.10 splits the key as a URL before it is rendered. */
    construct(call) {
      if (!isIn(BEFORE_2, installation().profile.version) || call.value('bucket_name') !== null) return;
      const key = call.value('bucket_key');
      const [, bucket, path] =
        (typeof key === 'string' && /^s3:\/\/([^/?#[\]\t\r\n]+)\/([^?#\t\r\n]*)$/.exec(key)) || [];
      if (bucket) call.self.attributes.set('bucket_name', bucket).set('bucket_key', path);
      else call.doubted.add('bucket_key');
    },
  },
};

import { installation } from '../../installation';
import { BEFORE_2, isIn } from '../../versions/releases';
import type { Rules } from '.';

export const S3_RULES: Rules = {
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

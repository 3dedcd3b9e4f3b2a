import { Bytes } from './builtins/bytes';
import { typeError } from './errors';
import { binary } from './operators';
import { runtime } from './runtime';
import { toList } from './sequences';
import { asString, type Value } from './value';

export function sum(items: Value, start: Value, get = (item: Value) => item): Value {
  const terms = toList(items);
  if (asString(start) !== undefined) throw typeError("sum() can't sum strings [use ''.join(seq) instead]");
  if (start instanceof Bytes) throw typeError("sum() can't sum bytes [use b''.join(seq) instead]");
  let [total, lost] = [start, 0];
  const settled = () => (lost !== 0 && Number.isFinite(lost) ? (total as number) + lost : total);
  for (const item of terms) {
    const term = get(item);
    if (typeof term !== 'number' && typeof term !== 'bigint' && typeof term !== 'boolean')
      [total, lost] = [settled(), 0];
    const next = binary('+', total, term);
    // Since 3.12, Python's sum keeps what each float addition rounds away and adds it back at the end.
    if (typeof total === 'number' && typeof term === 'number' && runtime.python === '3.12') {
      lost += Math.abs(total) >= Math.abs(term) ? total - (next as number) + term : term - (next as number) + total;
    }
    total = next;
  }
  return settled();
}

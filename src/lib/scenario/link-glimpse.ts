import type { Scenario } from './scenario';

/** The largest payload that is looked into. It cannot inflate to more than about 20 MB. */
const MAX_PAYLOAD = 20_000;

/** A link's fields, unchecked, to guess what it will need. `link.ts` reads them properly, with far more code. */
export async function glimpseOf(fragment: string): Promise<Scenario> {
  const fields = new URLSearchParams(fragment.slice(1));
  const payload = fields.get('v1');
  if (!payload) return Object.fromEntries(fields);
  if (payload.length > MAX_PAYLOAD) throw new RangeError('The link is too long to look into.');
  const bytes = Uint8Array.from(atob(payload.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0));
  return new Response(new Response(bytes).body!.pipeThrough(new DecompressionStream('deflate'))).json();
}

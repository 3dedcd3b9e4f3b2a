import { callMethod, className } from '../python/attributes';
import { repr } from '../python/repr';
import { Dict } from '../python/builtins/dict';
import { PySet } from '../python/builtins/set';
import { Tuple } from '../python/builtins/tuple';
import { charge, chargeScan } from '../python/budget';
import { toList } from '../python/sequences';
import { codePointLength } from '../python/text/code-points';
import { readFlag } from '../scenario/typed-setting';
import { asString, PyObject, type Value } from '../python/value';

export interface MaskingRules {
  sensitiveNames: string[];
  shortestSecret: number;
  neverMasked: string[];
}

const MASK = '***';
const MAX_DEPTH = 5;

const isEnvironmentVariable = (value: Value) => value instanceof PyObject && className(value) === 'V1EnvVar';

/** Airflow's own masking, as its Rendered Template view applies it. It knows only the secrets that the render read. */
export class Masker {
  readonly #secrets = new Set<string>();

  constructor(private readonly rules: MaskingRules) {}

  addAll(other: Masker): void {
    for (const secret of other.#secrets) this.#secrets.add(secret);
  }

  copy(): Masker {
    const copy = new Masker(this.rules);
    copy.addAll(this);
    return copy;
  }

  isSensitive(name: Value): boolean {
    const lower = asString(name)?.toLowerCase();
    return this.rules.sensitiveNames.some((word) => lower?.includes(word));
  }

  /** Without a name, a string is secret in itself. A dict's strings go by their own keys. */
  add(secret: Value, name: Value = null): void {
    if (secret instanceof Dict) for (const [key, value] of secret.entries()) this.add(value, key);
    else if (Array.isArray(secret)) for (const item of secret) this.add(item, name);
    else if (typeof secret === 'string' && (!name || this.isSensitive(name))) {
      const { shortestSecret, neverMasked } = this.rules;
      if (secret && codePointLength(secret) >= shortestSecret && !neverMasked.includes(secret.toLowerCase()))
        this.#secrets.add(secret);
    }
  }

  #maskText(text: string): string {
    let [masked, position] = ['', 0];
    const places = [...this.#secrets]
      .sort((a, b) => b.length - a.length)
      .map((secret) => ({ secret, at: text.indexOf(secret) }));
    chargeScan(text.length * places.length);
    for (;;) {
      charge(places.length);
      for (const place of places)
        if (place.at >= 0 && place.at < position) place.at = text.indexOf(place.secret, position);
      const first = places.reduce<(typeof places)[number] | undefined>(
        (best, place) => (place.at >= 0 && (!best || place.at < best.at) ? place : best),
        undefined,
      );
      if (!first) return masked + text.slice(position);
      masked += text.slice(position, first.at) + MASK;
      position = first.at + first.secret.length;
    }
  }

  /** Airflow shows it as a dict. It stays as it is where that hides nothing. */
  #redactVariable(variable: Value, depth: number): Value {
    const shown = callMethod(variable, 'to_dict') as Dict;
    if (this.isSensitive(shown.get('name')!)) return new Dict([...shown.entries(), ['value', MASK]]);
    const masked = this.redact(shown, depth);
    return repr(masked) === repr(shown) ? variable : masked;
  }

  /** A list or dict with nothing to hide comes back as it is. */
  redact(value: Value, depth = 0, hidesAll = false): Value {
    if (depth > MAX_DEPTH) return hidesAll ? MASK : value;
    const text = asString(value);
    if (text !== undefined) return hidesAll ? MASK : this.#secrets.size > 0 ? this.#maskText(text) : value;
    const inner = (item: Value, name: Value = null) =>
      this.redact(item, depth + 1, hidesAll || (depth < MAX_DEPTH && this.isSensitive(name)));
    if (isEnvironmentVariable(value)) return this.#redactVariable(value, depth);
    if (value instanceof Dict) {
      const entries = [...value.entries()];
      const masked = entries.map(([key, item]): [Value, Value] => [key, inner(item, key)]);
      return masked.every(([, item], index) => item === entries[index][1]) ? value : new Dict(masked);
    }
    if (value instanceof Tuple || value instanceof PySet) return new Tuple(toList(value).map((item) => inner(item)));
    if (!Array.isArray(value)) return value;
    const masked = toList(value).map((item) => inner(item));
    return masked.every((item, index) => item === value[index]) ? value : masked;
  }
}

/** A masker with a version's rules, as the installation's settings change them. */
export function maskerFor(rules: MaskingRules, settings: ReadonlyMap<string, string>): Masker {
  if (settings.size === 0) return new Masker(rules);
  const added = (settings.get('core.sensitive_var_conn_names') ?? '').split(',').map((name) => name.trim());
  const hidesByName = readFlag(settings.get('core.hide_sensitive_var_conn_fields') ?? '') ?? true;
  const shortest = rules.shortestSecret > 1 ? parseInt(settings.get('logging.min_length_masked_secret') ?? '') : NaN;
  return new Masker({
    ...rules,
    sensitiveNames: hidesByName ? [...rules.sensitiveNames, ...added.filter(Boolean)] : [],
    shortestSecret: shortest || rules.shortestSecret,
  });
}

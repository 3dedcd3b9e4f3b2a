import { getAttribute } from '../../python/attributes';
import { attempt, NotSimulated } from '../../python/errors';
import { PyFunction } from '../../python/interpreter/functions';
import { OpenModule } from '../../python/interpreter/open-module';
import { call } from '../../python/callable';
import { str } from '../../python/repr';
import type { Keywords, Value } from '../../python/value';
import { installation } from '../installation';
import { Settings } from '../objects/settings';

function readSetting(reader: string, args: Value[], keywords: Keywords): Value {
  const { profile, placeholders } = installation();
  const name = [args[0] ?? keywords.get('section'), args[1] ?? keywords.get('key')]
    .map((part) => str(part ?? '').toLowerCase())
    .join('.');
  const value = attempt(() => installation().setting(name));
  const read = () => call(getAttribute(new Settings(), reader), args, keywords);
  if (value !== undefined && profile.objects().classes.Settings) return read();
  if (value !== undefined && reader === 'get') return value;
  // Providers bring settings of their own, so one that we do not know may well exist.
  if (placeholders && value === undefined)
    return reader === 'get' ? placeholders.textFor(`conf.${name}`) : placeholders.valueFor(`conf.${name}`);
  throw new NotSimulated(`the setting ${name}; give it a value under Airflow settings`);
}

const READERS = new Set(['get', 'getint', 'getfloat', 'getboolean']);

/** `airflow.configuration.conf` */
export const configuration = () =>
  new OpenModule('airflow.configuration.conf', (name) => {
    if (!READERS.has(name)) throw new NotSimulated(`conf.${name}`);
    return new PyFunction(name, (args, keywords) => readSetting(name, args, keywords));
  });

import type { Dict } from '../../python/builtins/dict';
import { truthy } from '../../python/compare';
import { NotSimulated, PyError } from '../../python/errors';
import { str } from '../../python/repr';
import { method, type Member } from '../../python/type';
import { asString, type Value } from '../../python/value';
import { installation } from '../installation';
import { AirflowObject, defineAirflowClass } from './airflow-object';

function settingName(section: Value, key: Value): [section: string, key: string] {
  const [sectionName, keyName] = [section, key].map((part) => asString(part)?.toLowerCase());
  if (sectionName === undefined || keyName === undefined)
    throw new NotSimulated('a setting named by something other than a string');
  return [sectionName, keyName];
}

/** `conf.get` or one of its typed kin. */
export function settingReader(
  name: string,
  doc: string,
  convert: (value: Value, section: string, key: string) => Value,
): Member<AirflowObject> {
  return method(
    `def ${name}(self, section, key, *flags, **kwargs)`,
    doc,
    (_, sectionValue, keyValue, flags: Value[], options: Dict) => {
      const [section, key] = settingName(sectionValue, keyValue);
      if (flags.length > 0 || options.len() > Number(options.contains('fallback')))
        throw new NotSimulated(`arguments of conf.${name} other than fallback`);
      const value = installation().setting(`${section}.${key}`) ?? options.get('fallback');
      if (value === undefined)
        throw new PyError('AirflowConfigException', `section/key [${section}/${key}] not found in config`);
      // Airflow passes every value, a fallback too, through the worker's environment variables.
      if (/\$[\w{]|^~/.test(asString(value) ?? '')) throw new NotSimulated('environment variables in a setting');
      return convert(asString(value) === undefined && truthy(value) ? str(value) : value, section, key);
    },
  );
}

const settingsType = defineAirflowClass('Settings', () => [
  settingReader('get', "A setting from airflow.cfg. The run's own configuration is dag_run.conf.", (value) => value),
  method(
    'def has_option(self, section, option)',
    'Whether a setting has a value.',
    (_, section, key) => installation().setting(settingName(section, key).join('.')) !== undefined,
  ),
]);

/** `conf` */
export class Settings extends AirflowObject {
  constructor() {
    super(settingsType);
  }

  #hasSection(name: Value): boolean {
    const { profile, inputs } = installation();
    return (
      name === 'DEFAULT' ||
      [...Object.keys(profile.settings!()), ...inputs.settings.keys()].some((setting) => setting.split('.')[0] === name)
    );
  }

  #sectionsDiffer(): never {
    throw new NotSimulated("conf's sections, which depend on the installation; use conf.get(section, key)");
  }

  item = (name: Value) => (this.#hasSection(name) ? this.#sectionsDiffer() : undefined);
  contains = (name: Value) => this.#hasSection(name) && this.#sectionsDiffer();
  bool = () => true;
  len = () => this.#sectionsDiffer();
  iter = () => this.#sectionsDiffer();
}

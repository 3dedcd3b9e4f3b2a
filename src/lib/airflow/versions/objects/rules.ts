import type { ClassFacts } from '../../../python/runtime';
import type { Member } from '../../../python/type';
import type { AirflowObject } from '../../objects/airflow-object';

/** What differs between versions in `dag`, `ti` and Airflow's other objects. */
export type ObjectRules = ObjectFacts & ObjectCode;

export interface ObjectFacts {
  classes: Record<string, ClassFacts>;
  /** By class and attribute, as Python literals. */
  defaults: Record<string, Record<string, string>>;
}

export interface ObjectCode {
  /** Members in this version's own form, by class. */
  members: Record<string, Member<AirflowObject>[]>;
  print: Record<string, (object: AirflowObject, form: 'str' | 'repr') => string>;
}

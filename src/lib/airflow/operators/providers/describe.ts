import { EVERY_KIND, type PackedField, type PackedOperator } from '../packed';

/** An operator as its source reads in the providers of 2.10's time. */
export interface Provider {
  name: string;
  /** Under `airflow.providers`. */
  module: string;
  /** Deprecated modules that still forward it in 2.10, by the name that they give it. */
  forwardedAs?: Record<string, string>;
  fields: PackedField[];
  renderers?: Record<string, string>;
  extensions?: string[];
  parameters: PackedOperator['parameters'];
  ownRendering?: PackedOperator['ownRendering'];
  /** The apache/airflow commit read for 3.1, with the fields if they differ. Absent if it is gone or is recorded. */
  airflow3?: { commit: string; fields?: PackedField[]; renderers?: Record<string, string> };
}

export const SENSOR_PARAMETERS =
  'poke_interval timeout soft_fail mode exponential_backoff max_wait silent_fail never_fail';

/** What survives `argument or default`. Zero does not. */
const TRUTHY_KINDS = 'str list tuple dict';

export function fields(names: string, facts: PackedField[1]): PackedField[] {
  return names.split(/\s+/).map((name) => [name, facts]);
}

export const required = (names: string) => fields(names, {});

/** Stored as given. */
export const optional = (names: string, unset = 'None') => fields(names, { unset });

/** Stored as `argument or unset`. */
export const orElse = (names: string, unset: string) => fields(names, { unset, keeps: TRUTHY_KINDS });

/** The constructor builds something else from whatever it is given. */
export const converted = (names: string, unset: string) => fields(names, { unset, keeps: '' });

/** A field that is as described only while none of `others` is given. */
export function unless(others: string, described: PackedField[]): PackedField[] {
  return described.map(([name, { unset = null, keeps }]) => [
    name,
    { keeps: '', changedBy: others.split(/\s+/), alone: { unset, keeps: keeps ?? EVERY_KIND } },
  ]);
}

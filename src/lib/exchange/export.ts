import type { FullScenario } from '../scenario/scenario';

/** In ASCII, since Airflow reads the file in the encoding of its locale. */
export const asciiJson = (value: unknown) =>
  JSON.stringify(value, null, 2).replace(
    /[\x7f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** What `airflow variables import` reads. Every value is a string, which is the one form that every version stores unchanged. */
export const variablesFile = ({ variables }: FullScenario) => `${asciiJson(variables)}\n`;

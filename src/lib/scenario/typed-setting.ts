/** A setting's name as `section.key`, from that in any letter case or from its `AIRFLOW__SECTION__KEY` variable. */
export const settingKey = (typed: string) =>
  typed
    .trim()
    .toLowerCase()
    .replace(/^airflow__(\w+?)__/, '$1.');

/** A setting's text as Airflow's `getboolean` reads it. */
export function readFlag(text: string): boolean | undefined {
  const word = text.split('#')[0].trim().toLowerCase();
  return ['t', 'true', '1'].includes(word) ? true : ['f', 'false', '0'].includes(word) ? false : undefined;
}

import { NotSimulated } from '../errors';
import { runtime } from '../runtime';

// Python needs a text for two things that a scenario does not tell. Neither may reach an outcome.

/** The absolute path of the folder that holds the user's files, unless AIRFLOW_HOME is set. */
export const UNKNOWN_ROOT = '/‹AIRFLOW_HOME›';

/** The file name of a pasted DAG, less its `.py`. */
export const UNKNOWN_STEM = '‹pasted›';

export const UNKNOWN_ROOT_REASON = "the place of Airflow's home; set AIRFLOW_HOME under Environment";
export const UNKNOWN_STEM_REASON = 'the name of a file that was pasted; open its folder to give it one';

/** The text itself, unless it depends on one of the two. */
export function knownText(text: string): string {
  if (!text.includes('‹')) return text;
  if (text.includes(UNKNOWN_STEM)) throw new NotSimulated(UNKNOWN_STEM_REASON);
  if (/‹AIRFLOW.HOME›/i.test(text)) throw new NotSimulated(UNKNOWN_ROOT_REASON);
  return text;
}

/** A text as a field shows it. Where mocks may stand for themselves, so may the variable that gives Airflow's home. */
export function shownText(text: string): string {
  const { session, placeholders } = runtime;
  const home = text.includes(UNKNOWN_ROOT) ? session?.host.fileSystem().home : undefined;
  if (!placeholders || !home?.startsWith(UNKNOWN_ROOT)) return knownText(text);
  return knownText(text.replaceAll(home, placeholders.textFor('environment.AIRFLOW_HOME')));
}

/** A path as a message gives it: from Airflow's home, where that is not known. */
export const shownPath = (path: string) => path.replaceAll(`${UNKNOWN_ROOT}/`, '').replaceAll(UNKNOWN_ROOT, '.');

import { defaultScenario, type AirflowVersion, type FullScenario } from '../../../scenario/scenario';

/** All that the list of drafts shows of one. It is stored apart from the draft's contents. */
export interface Summary {
  id: string;
  /** Which opening of the draft saved it last, and how many changes that opening had made. */
  writer: string;
  count: number;
  /** Stands for the draft unless it has a `name`. */
  title: string;
  airflow: AirflowVersion;
  /** Milliseconds since 1970. */
  savedAt: number;
  /** Whether it began as a link, and so is not what a bare address opens. */
  isFromLink: boolean;
  isEdited: boolean;
  /** Whether it was split off because two tabs had changed one draft. */
  isCopy?: boolean;
  name?: string;
  deletedAt?: number;
  /** The fingerprint of the link that stands for it, which holds for one revision only. */
  link?: { fingerprint: string; revision: string };
}

/** What can change about a draft without making a new revision of it. */
export type Details = Pick<Summary, 'name' | 'deletedAt' | 'link'>;

export const revisionOf = ({ writer, count }: Summary) => `${writer}/${count}`;

export const nameOf = ({ name, title }: Summary) => name || title;

export const MAX_NAME_LENGTH = 120;

const DAG_ID = /(?:\b(?:DAG|dag)\(\s*|\bdag_id\s*=\s*|\bDAG_(?:ID|NAME)\s*=\s*)["']([\w.-]+)["']/;
const DAG_FUNCTION = /^@(?:\w+\.)*dag\b[^]{0,5000}?^def (\w+)/m;

/** The first line that says something, so not the opening bracket of a list or dict. */
const firstLine = (text: string) => /\S.*/.exec(text.slice(0, 10_000).replace(/^\s*[[{]\s*\n/, ''))?.[0].trimEnd();

/** The DAG's id, or the first line. */
export function titleOf({ dagFile, dagId, templateJson, template }: FullScenario): string {
  const chosenDag = dagId === defaultScenario().dagId ? undefined : dagId;
  const title =
    dagFile === null
      ? firstLine(templateJson ?? (typeof template === 'string' ? template : JSON.stringify(template)))
      : (DAG_ID.exec(dagFile)?.[1] ?? DAG_FUNCTION.exec(dagFile)?.[1] ?? chosenDag ?? firstLine(dagFile));
  return title?.slice(0, MAX_NAME_LENGTH) || (dagFile === null ? 'Empty template' : 'Empty DAG file');
}

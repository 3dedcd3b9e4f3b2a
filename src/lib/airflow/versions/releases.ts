// This file imports nothing, so that every layer may import it.

/** From the oldest to the newest. */
export const AIRFLOW_VERSIONS = ['1.10', '2.10', '3.1'] as const;
export type AirflowVersion = (typeof AIRFLOW_VERSIONS)[number];

/** What a link means if it names no version, so it must never change. */
export const DEFAULT_VERSION: AirflowVersion = '3.1';

/** The releases that a fact holds for: from `since`, and before `until`. Either may be any release of Airflow's. */
export interface VersionRange {
  since?: string;
  until?: string;
}

export const EVERY_VERSION: VersionRange = {};
export const BEFORE_2: VersionRange = { until: '2.0' };
export const SINCE_2: VersionRange = { since: '2.0' };
export const ONLY_2: VersionRange = { since: '2.0', until: '3.0' };
export const BEFORE_3: VersionRange = { until: '3.0' };
export const SINCE_3: VersionRange = { since: '3.0' };

function rankOf(version: string): number {
  return parseInt(version) * 1000 + parseInt(version.slice(version.indexOf('.') + 1));
}

export function isIn({ since, until }: VersionRange, version: AirflowVersion): boolean {
  return (!since || rankOf(version) >= rankOf(since)) && (!until || rankOf(version) < rankOf(until));
}

/** The newest version that is not after a release, or else the oldest, of the release's own major version if we have one. */
function nearestTo(release: string): AirflowVersion {
  const [major, minor = 999] = release.split('.').map(Number);
  const ofMajor = AIRFLOW_VERSIONS.filter((version) => parseInt(version) === major);
  const candidates = ofMajor.length > 0 ? ofMajor : AIRFLOW_VERSIONS;
  return candidates.findLast((version) => rankOf(version) <= major * 1000 + minor) ?? candidates[0];
}

/** Why something is not one of `AIRFLOW_VERSIONS`, and which of them to choose. */
export function versionProblem(given: unknown): string {
  const all = `The versions are ${AIRFLOW_VERSIONS.join(', ')}.`;
  const release = /^\D{0,20}(\d{1,3}(\.\d{1,3}){0,2})/.exec(String(given))?.[1];
  if (!release) return `That is not a version of Airflow. ${all}`;
  const nearest = nearestTo(release);
  if (typeof given !== 'string') return `Write the version as text, such as "${nearest}". ${all}`;
  if (`${release}.`.startsWith(`${nearest}.`)) return `Write this version as ${nearest}. ${all}`;
  return `There is no Airflow ${release} here. The nearest is ${nearest}. ${all}`;
}

export const versionsIn = (range: VersionRange) => AIRFLOW_VERSIONS.filter((version) => isIn(range, version));
export const latestIn = (range: VersionRange) => versionsIn(range).at(-1)!;

/** For each version, the first of a fact's forms that holds for it. */
export function byVersion<T>(...forms: [VersionRange, T][]): Record<AirflowVersion, T> {
  const formOf = (version: AirflowVersion) => forms.find(([range]) => isIn(range, version))![1];
  return Object.fromEntries(AIRFLOW_VERSIONS.map((version) => [version, formOf(version)])) as Record<AirflowVersion, T>;
}

/** What the page needs to know of each version, kept apart from the profiles so that it loads without the engine. */
export interface Release {
  /** The exact release that was recorded. */
  name: string;
  hasNative: boolean;
  hasMasking: boolean;
  /** Null for a version without timetables. */
  defaultTimetable: 'interval' | 'trigger' | null;
  allowsNoLogicalDate: boolean;
  /** What it calls the data whose updates can start a run. Null for a version without them. */
  assetWord: 'dataset' | 'asset' | null;
  confOverridesParams: boolean;
}

export const RELEASES: Record<AirflowVersion, Release> = {
  '1.10': {
    name: '1.10.15',
    hasNative: false,
    hasMasking: false,
    defaultTimetable: null,
    allowsNoLogicalDate: false,
    assetWord: null,
    confOverridesParams: false,
  },
  '2.10': {
    name: '2.10.0',
    hasNative: true,
    hasMasking: true,
    defaultTimetable: 'interval',
    allowsNoLogicalDate: false,
    assetWord: 'dataset',
    confOverridesParams: true,
  },
  '3.1': {
    name: '3.1.8',
    hasNative: true,
    hasMasking: true,
    defaultTimetable: 'trigger',
    allowsNoLogicalDate: true,
    assetWord: 'asset',
    confOverridesParams: true,
  },
};

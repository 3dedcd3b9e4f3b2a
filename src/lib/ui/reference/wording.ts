import type { AirflowVersion, Scenario } from '../../scenario/scenario';

/** Items that differ only in their version, put together. The newest come first, and each group is its newest item. */
export function byVersions<T>(items: T[], versionOf: (item: T) => AirflowVersion, keyOf: (item: T) => unknown) {
  const groups = new Map<string, { item: T; versions: AirflowVersion[] }>();
  for (const item of [...items].reverse()) {
    const key = JSON.stringify(keyOf(item));
    if (!groups.has(key)) groups.set(key, { item, versions: [] });
    groups.get(key)!.versions.unshift(versionOf(item));
  }
  return [...groups.values()];
}

/** The plain kind of link: unlike `#v1=`, it is written at once, and hundreds on one page compress well. */
export const plainFragment = (scenario: Scenario) =>
  `#${Object.entries(scenario)
    .map(
      ([field, value]) => `${field}=${encodeURIComponent(typeof value === 'string' ? value : JSON.stringify(value))}`,
    )
    .join('&')}`;

import { onDemand, whenLoaded } from '../../python/on-demand';
import { objects } from '../objects/on-demand';
import type { ObjectCode, ObjectFacts, ObjectRules } from './objects/rules';
import type { Profile, SettingDefaults } from './profile';
import type { AirflowVersion } from './releases';

// Apart from the profiles, so that a version's files can be asked for before the engine has arrived.

export type Recording = Pick<Profile, 'python' | 'zones' | 'classes' | 'objects' | 'settings'>;

function objectRules(
  loadCode: () => Promise<{ OBJECTS: ObjectCode }>,
  loadFacts: () => Promise<{ default: ObjectFacts }>,
) {
  return onDemand(async (): Promise<ObjectRules> => {
    const [code, facts] = await Promise.all([loadCode(), loadFacts(), whenLoaded(objects)]);
    return { ...facts.default, ...code.OBJECTS };
  });
}

export const RECORDINGS: Record<AirflowVersion, Recording> = {
  '1.10': {
    python: '3.6',
    zones: '2020',
    classes: onDemand(async () => (await import('../recorded/classes-1.10.json')).default),
    objects: objectRules(
      () => import('./objects/airflow-1'),
      () => import('../recorded/objects-1.10.json'),
    ),
    settings: onDemand(async () => (await import('../recorded/settings-1.10.json')).default as SettingDefaults),
  },
  '2.10': {
    python: '3.12',
    zones: 'current',
    classes: onDemand(async () => (await import('../recorded/classes-2.10.json')).default),
    objects: objectRules(
      () => import('./objects/airflow-2'),
      () => import('../recorded/objects-2.10.json'),
    ),
    settings: onDemand(async () => (await import('../recorded/settings-2.10.json')).default as SettingDefaults),
  },
  '3.1': {
    python: '3.12',
    zones: 'current',
    classes: onDemand(async () => (await import('../recorded/classes-3.1.json')).default),
    objects: objectRules(
      () => import('./objects/airflow-3'),
      () => import('../recorded/objects-3.1.json'),
    ),
    settings: undefined,
  },
};

import type { AirflowVersion } from '../../scenario/scenario';

/** What the page needs to know of each version, kept apart from the profiles so that it loads without the engine. */
export interface Release {
  /** The exact release that was recorded. */
  name: string;
  hasNative: boolean;
  hasMasking: boolean;
  /** Null for a version without timetables. */
  defaultTimetable: 'interval' | 'trigger' | null;
  allowsNoLogicalDate: boolean;
  confOverridesParams: boolean;
}

export const RELEASES: Record<AirflowVersion, Release> = {
  '1.10': {
    name: '1.10.15',
    hasNative: false,
    hasMasking: false,
    defaultTimetable: null,
    allowsNoLogicalDate: false,
    confOverridesParams: false,
  },
  '2.10': {
    name: '2.10.0',
    hasNative: true,
    hasMasking: true,
    defaultTimetable: 'interval',
    allowsNoLogicalDate: false,
    confOverridesParams: true,
  },
  '3.1': {
    name: '3.1.8',
    hasNative: true,
    hasMasking: true,
    defaultTimetable: 'trigger',
    allowsNoLogicalDate: true,
    confOverridesParams: true,
  },
};

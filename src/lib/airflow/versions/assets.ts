import { byVersion, BEFORE_3, SINCE_3 } from './releases';

/** What differs between Airflow 2's datasets and Airflow 3's assets. */
export interface AssetRules {
  /** How the names of the classes begin. */
  className: 'Dataset' | 'Asset';
  module: string;
  /** Whether one has a name and a group beside its URI. Its events are then looked up by the object, and not by URI. */
  hasNames: boolean;
  /** Whether a URI keeps a user name that comes without a password. */
  keepsUserName: boolean;
}

export const ASSET_RULES = byVersion<AssetRules>(
  [BEFORE_3, { className: 'Dataset', module: 'airflow.datasets', hasNames: false, keepsUserName: false }],
  [SINCE_3, { className: 'Asset', module: 'airflow.sdk.definitions.asset', hasNames: true, keepsUserName: true }],
);

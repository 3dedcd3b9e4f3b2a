import type { AirflowVersion } from '../../scenario/scenario';
import { AIRFLOW_1 } from './airflow-1';
import { AIRFLOW_2 } from './airflow-2';
import { AIRFLOW_3 } from './airflow-3';
import type { Profile } from './profile';

export const PROFILES: Record<AirflowVersion, Profile> = { '1.10': AIRFLOW_1, '2.10': AIRFLOW_2, '3.1': AIRFLOW_3 };

import { currentClockAndSeed, renderScenario } from '../airflow/render';
import { resetBudget } from '../python/budget';
import { defaultScenario, type FullScenario } from '../scenario/scenario';

/** Runs an action with the Python of the scenario's Airflow, which an empty render sets up, and a whole budget. */
export function withPython<T>({ airflow }: FullScenario, action: () => T): T {
  renderScenario({ ...defaultScenario(), airflow }, currentClockAndSeed());
  resetBudget();
  return action();
}

import type { FullScenario } from '../../scenario/scenario';
import type { TaskName, TaskResult } from '../worker/tasks';
import { getPlayground } from './playground.svelte';

/** A pause in typing, so that explanations neither flicker nor take the processor from a render. */
export const PAUSE_MS = 120;

type Explanation = Extract<TaskName, 'findHints' | 'timeline' | 'listContext' | 'compareVersions'>;

/** Keeps a task's result up to date with the scenario, for as long as the calling component lives. */
export function follow<Name extends Explanation>(
  task: Name,
  receive: (result: TaskResult<Name>, scenario: FullScenario) => void,
): void {
  const playground = getPlayground();
  let delay = 0;
  $effect(() => {
    const scenario = playground.settled;
    if (!scenario) return;
    const timer = setTimeout(async () => {
      delay = PAUSE_MS;
      const reply = await playground.assistant.ask(task as Explanation, playground.pinned(scenario));
      if ('result' in reply) receive(reply.result as TaskResult<Name>, scenario);
    }, delay);
    return () => clearTimeout(timer);
  });
}

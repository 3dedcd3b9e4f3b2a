import type { FullScenario } from '../../scenario/scenario';
import type { TaskName, TaskResult } from '../worker/tasks';
import { getPlayground } from './playground.svelte';

/** A pause in typing, so that explanations neither flicker nor take the processor from a render. */
export const PAUSE_MS = 250;

const TYPED_FIELDS = ['template', 'templateJson', 'files', 'params', 'conf'] as const;

type Explanation = Extract<TaskName, 'findHints' | 'timeline' | 'listContext' | 'compareVersions'>;

/** Keeps a task's result up to date with the scenario, for as long as the calling component lives. */
export function follow<Name extends Explanation>(
  task: Name,
  receive: (result: TaskResult<Name>, scenario: FullScenario) => void,
): void {
  const playground = getPlayground();
  let last: FullScenario | undefined;
  $effect(() => {
    const scenario = playground.settled;
    if (!scenario) return;
    const isTyping = !!last && TYPED_FIELDS.some((field) => scenario[field] !== last![field]);
    const timer = setTimeout(
      async () => {
        last = scenario;
        const reply = await playground.assistant.ask(task as Explanation, playground.pinned(scenario));
        if ('result' in reply) receive(reply.result as TaskResult<Name>, scenario);
      },
      isTyping ? PAUSE_MS : 0,
    );
    return () => clearTimeout(timer);
  });
}

import type { FullScenario } from '../../scenario/scenario';
import type { JobName, JobResult } from '../worker/jobs';
import { getPlayground } from './playground.svelte';

/** A pause in typing, so that explanations neither flicker nor take the processor from a render. */
export const PAUSE_MS = 250;

const TYPED_FIELDS = ['template', 'templateJson', 'files', 'params', 'conf'] as const;

type Explanation = Extract<JobName, 'findHints' | 'timeline' | 'listContext' | 'compareVersions' | 'instanceLabels'>;

/** Keeps a job's result up to date with the scenario, for as long as the calling component lives. */
export function follow<Name extends Explanation>(
  name: Name,
  receive: (result: JobResult<Name>, scenario: FullScenario) => void,
): void {
  const playground = getPlayground();
  let last: FullScenario | undefined;
  $effect(() => {
    const scenario = playground.settled;
    if (!scenario) return;
    const isTyping = !!last && TYPED_FIELDS.some((field) => scenario[field] !== last![field]);
    const timer = setTimeout(
      async () => {
        // The scenario has changed since, and this runs again once that is rendered.
        if (playground.isRendering) return;
        last = scenario;
        const reply = await playground.assistant.ask(name as Explanation, playground.pinned(scenario));
        if ('result' in reply) receive(reply.result as JobResult<Name>, scenario);
      },
      isTyping ? PAUSE_MS : 0,
    );
    return () => clearTimeout(timer);
  });
}

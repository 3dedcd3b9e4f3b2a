import { freshChance } from '../../airflow/render';
import { whenLoaded } from '../../python/on-demand';
import type { FullScenario } from '../../scenario/scenario';
import { answer } from './answer';

// One seed for as long as the page is open, so that random values do not change with every keystroke.
const { seed } = freshChance();

addEventListener('message', ({ data }: MessageEvent<FullScenario>) => {
  const chance = { now: freshChance().now, seed };
  whenLoaded(() => answer(data, chance)).then(postMessage, reportError);
});

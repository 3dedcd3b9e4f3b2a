import type { UserClass } from '../../python/interpreter/classes';
import { UserFunction } from '../../python/interpreter/functions';
import { Opaque } from '../../python/opaque';

const STEPS_OF_RENDERING =
  /^(render_template(_fields)?|_(do_)?render\w*|prepare_template|resolve_template_files|get_template_env)$/;

/** Stands for a step of rendering that an operator's or a notifier's class overrides. */
export function ownRenderingOf({ name, order }: UserClass): Opaque | undefined {
  const step = order.flatMap(({ attributes }) => [...attributes.keys()]).find((each) => STEPS_OF_RENDERING.test(each));
  return step === undefined ? undefined : new Opaque(`${name}'s own ${step}`);
}

/** Whether one of its methods seems to render templates by itself, as many an `execute` does. */
export const mayRenderLater = ({ order }: UserClass) =>
  order.some(({ attributes }) =>
    Array.from(attributes.entries()).some(
      ([, method]) => method instanceof UserFunction && /render\w*\(/.test(method.code.unit.textOf(method.code.node)),
    ),
  );

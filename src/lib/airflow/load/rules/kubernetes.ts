import { qualifiedClassName } from '../../../python/attributes';
import { Dict } from '../../../python/builtins/dict';
import { attempt, NotSimulated, PyError } from '../../../python/errors';
import { Instance } from '../../../python/interpreter/instance';
import { Opaque } from '../../../python/opaque';
import { toList } from '../../../python/sequences';
import { asString, type Value } from '../../../python/value';
import { installation } from '../../installation';
import { BEFORE_2, isIn, ONLY_2 } from '../../versions/releases';
import { holdsPlaceholder } from '../argument-kinds';
import { makeModel, modelOf, moduleOfModel } from '../kubernetes-models';
import type { ConstructorCall } from '../recorded-constructor';
import { checkKey, isSet, orOpaque } from '../values';
import type { Rules } from '.';

/** The attributes of each model that a pod renders. */
const RENDERED = new Map([
  ['V1EnvVar', ['value', 'name']],
  ['V1ResourceRequirements', ['limits', 'requests']],
  ['V1Volume', ['name', 'persistent_volume_claim', 'config_map']],
  ['V1VolumeMount', ['name', 'sub_path']],
  ['V1PersistentVolumeClaimVolumeSource', ['claim_name']],
  ['V1ConfigMapVolumeSource', ['name']],
  ['V1EnvFromSource', ['config_map_ref']],
  ['V1ConfigMapEnvSource', ['name']],
]);

/** The arguments that must be lists of one model, in the order that they are checked. */
const LISTS = [
  ['pod_runtime_info_envs', 'V1EnvVar'],
  ['ports', 'V1ContainerPort'],
  ['volume_mounts', 'V1VolumeMount'],
  ['volumes', 'V1Volume'],
];

const LONGEST_NAME = 220;

function checkedItem(item: Value, model: string, alternative = ''): Value {
  if (item instanceof Opaque || holdsPlaceholder(item) || modelOf(item) === model) return item;
  if (item instanceof Instance && item.ownClass.find('to_k8s_client_obj')) return new Opaque('to_k8s_client_obj');
  const expected = `${alternative}<class '${moduleOfModel(model)}.${model}'>`;
  throw new PyError('AirflowException', `Expected ${expected}, got <class '${qualifiedClassName(item)}'>`);
}

function convertEnvironment(call: ConstructorCall): void {
  const { attributes } = call.self;
  const variables = call.keywords.get('env_vars');
  if (variables instanceof Dict)
    attributes.set(
      'env_vars',
      Array.from(variables.entries(), ([name, value]) => makeModel('V1EnvVar', { name, value })),
    );
  const configMaps = call.keywords.get('configmaps');
  if (!isSet(configMaps)) return;
  const sourceOf = (name: Value) =>
    makeModel('V1EnvFromSource', { config_map_ref: makeModel('V1ConfigMapEnvSource', { name }) });
  const given = call.keywords.get('env_from');
  attributes.set(
    'env_from',
    orOpaque(() => [...(isSet(given) ? toList(given) : []), ...toList(configMaps).map(sourceOf)]),
  );
}

/** These take dicts as well as models. What is made of them is no template field. */
function checkPlacement({ self, keywords }: ConstructorCall): void {
  for (const [name, model] of [
    ['affinity', 'V1Affinity'],
    ['tolerations', 'V1Toleration'],
  ]) {
    const given = keywords.get(name);
    if (!isSet(given)) continue;
    const items = name === 'affinity' ? [given] : (attempt(() => toList(given)) ?? []);
    for (const item of items) if (!(item instanceof Dict)) checkedItem(item, model, 'dict or ');
    self.attributes.set(name, new Opaque(`the Kubernetes objects that are made of ${name}`));
  }
}

/** Until the name became a template field, it was checked and tidied at once. */
function tidyName(call: ConstructorCall): void {
  const name = call.keywords.get('name') ?? call.keywords.get('pod_name') ?? null;
  if (name === null || name instanceof Opaque || holdsPlaceholder(name)) return;
  if (checkKey(name).length > LONGEST_NAME) throw new NotSimulated("Airflow's error for a pod name that is too long");
  if (call.facts.recorded.path.endsWith('SparkKubernetesOperator')) return;
  const untidy = isIn(BEFORE_2, installation().profile.version) ? /[^a-z0-9.-]+/g : /[^a-z0-9-]+/g;
  call.self.attributes.set('name', asString(name)!.toLowerCase().replace(untidy, '-'));
}

export const KUBERNETES_RULES: Rules = {
  KubernetesPodOperator: {
    checks: [...LISTS.map(([name]) => name), 'name', 'pod_name', 'affinity', 'tolerations'],
    construct(call) {
      const { version } = installation().profile;
      if (isIn(BEFORE_2, version)) {
        if (!['pod_template_file', 'full_pod_spec'].some((name) => isSet(call.keywords.get(name)))) tidyName(call);
        return;
      }
      convertEnvironment(call);
      for (const [name, model] of LISTS) {
        const items = call.keywords.get(name);
        if (isSet(items))
          call.self.attributes.set(
            name,
            orOpaque(() => toList(items).map((item) => checkedItem(item, model))),
          );
      }
      checkPlacement(call);
      if (isIn(ONLY_2, version)) tidyName(call);
    },
    nestedFields: (value) =>
      isIn(BEFORE_2, installation().profile.version) ? undefined : RENDERED.get(modelOf(value) ?? ''),
  },
  // Its own step for nested objects does only what its parent's does.
  SparkKubernetesOperator: {},
};

import { defaultScenario, type FullScenario } from '../../scenario/scenario';

/** A command in a `BashOperator`, since that alone renders without the interpreter of Python, and so at once. */
export const EXAMPLE: FullScenario = {
  ...defaultScenario(),
  template: `# Which days does this run export?
DB={{ var.value.warehouse }}
python export.py "$DB.orders" \\
  --from {{ macros.ds_add(ds, -7) }} \\
  --until {{ ds }} \\
{%- for region in params.regions %}
  --region {{ region | upper }} \\
{%- endfor %}
  --out "s3://shop/{{ ds_nodash }}.csv"`,
  params: '{"regions": ["eu", "us"]}',
  variables: { warehouse: 'analytics' },
};

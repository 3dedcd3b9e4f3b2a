import type { Exercise } from '../../exercise';

const variables = { bucket: 'acme-data', export: '{"folder": "orders", "days": 7}' };

export default {
  start: { template: 'aws s3 ls s3://BUCKET/FOLDER/{{ ds }}.ENDING', variables },
  solution: {
    template:
      "aws s3 ls s3://{{ var.value.bucket }}/{{ var.json.export.folder }}/{{ ds }}.{{ var.value.get('format', 'csv') }}",
  },
  opens: 'Mock data',
  checks: [
    { label: 'In production', expected: 'aws s3 ls s3://acme-data/orders/2024-01-15.csv' },
    {
      label: 'In testing',
      inputs: { variables: { bucket: 'acme-test', export: '{"folder": "scratch", "days": 1}' } },
      expected: 'aws s3 ls s3://acme-test/scratch/2024-01-15.csv',
    },
    {
      label: 'With a format set',
      inputs: { variables: { ...variables, format: 'parquet' } },
      expected: 'aws s3 ls s3://acme-data/orders/2024-01-15.parquet',
    },
  ],
} satisfies Exercise;

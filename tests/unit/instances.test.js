// What real Airflow has no outcome for: counts, missing mocks, hints, links and downloads. Outcomes are in the recorded cases.
import { describe, expect, it } from 'vitest';
import { diagnose, fromLink, render, renderTask, toLink, toReproduction } from '../../src/lib/index';

const dagWith = (
  body,
  options = 'schedule="@daily"',
) => `from airflow.sdk import DAG, Asset, BaseNotifier, task, task_group
from airflow.providers.standard.operators.bash import BashOperator
import company

@task
def plan(): pass

class Note(BaseNotifier):
    template_fields = ("text",)
    def __init__(self, text):
        self.text = text

with DAG("d", ${options}):
    ${body.join('\n    ')}
`;

const OVER_PLAN = dagWith(['BashOperator.partial(task_id="t", bash_command="a {{ ds }}").expand(cwd=plan())']);
const planned = (value) => [{ taskId: 'plan', value: JSON.stringify(value) }];
const instancesIn = async (scenario) => (await renderTask(scenario)).tasks.find(({ id }) => id === 't').instances;
const hintsOf = async (scenario) => (await diagnose(scenario)).map(({ kind, message }) => `${kind}: ${message}`);

describe('a mapped task', () => {
  it('is counted from the mocks of each call', async () => {
    expect(await instancesIn({ dagFile: OVER_PLAN, xcoms: planned(['a', 'b']) })).toMatchObject({ count: 2 });
    expect(await instancesIn({ dagFile: OVER_PLAN, xcoms: planned([]) })).toMatchObject({ count: 0 });
    expect(await instancesIn({ dagFile: OVER_PLAN })).toMatchObject({
      unknown: expect.stringContaining('plan'),
      missingXComs: [{ taskId: 'plan', isMapped: false }],
    });
  });

  it('renders the fields that a missing XCom has no part in', async () => {
    const { fields } = await renderTask({ dagFile: OVER_PLAN, taskId: 't' });
    expect(fields.bash_command.text).toBe('a 2024-01-15');
    expect(fields.cwd.unsupported).toContain('what plan returns');
  });

  it('takes a placeholder for an item of a missing XCom', async () => {
    const outcome = await render({ dagFile: OVER_PLAN, taskId: 't', field: 'cwd', missingMocks: 'placeholder' });
    expect(outcome).toMatchObject({ text: '‹xcom.plan[0]›', placeholders: ['xcom.plan'] });
  });

  it('refuses an index that it lacks, and has no outcome without instances', async () => {
    const scenario = { dagFile: OVER_PLAN, taskId: 't' };
    await expect(render({ ...scenario, xcoms: planned(['a']), mapIndex: 1 })).rejects.toMatchObject({
      field: 'mapIndex',
    });
    await expect(render({ ...scenario, mapIndex: -1 })).rejects.toMatchObject({ field: 'mapIndex' });
    expect((await render({ ...scenario, xcoms: planned([]) })).unsupported).toContain('skips');
  });

  it('leaves the loaded file as it was for the next instance', async () => {
    const dagFile = dagWith([
      'seen = []',
      'class Counting(BashOperator):',
      '    def __init__(self, n, **kwargs):',
      '        seen.append(n)',
      '        super().__init__(bash_command=f"{seen} {{{{ dag.task_ids }}}}", **kwargs)',
      'Counting.partial(task_id="t").expand(n=[1, 2])',
    ]);
    expect((await render({ dagFile, mapIndex: 0 })).text).toBe("[1] ['t']");
    expect((await render({ dagFile, mapIndex: 1 })).text).toBe("[2] ['t']");
  });

  it('of an unknown operator has assumed fields, and over an unknown list has no count', async () => {
    const ofUnknown = dagWith(['company.LoadOperator.partial(task_id="t").expand(path=["/{{ ds }}"])']);
    expect(await render({ dagFile: ofUnknown })).toMatchObject({ text: '/2024-01-15', assumed: expect.any(String) });
    const overUnknown = dagWith(['BashOperator.partial(task_id="t").expand(bash_command=company.commands())']);
    expect((await instancesIn({ dagFile: overUnknown })).unknown).toContain('company.commands');
    expect((await render({ dagFile: overUnknown })).unsupported).toContain('company.commands');
  });

  it('is rendered without making the instances before it', async () => {
    const dagFile = dagWith(['@task', 'def t(a, b): pass', 't.expand(a=list(range(10000)), b=list(range(10000)))']);
    expect((await render({ dagFile, field: 'op_kwargs', mapIndex: 99_999_998 })).text).toBe("{'a': 9999, 'b': 9998}");
  });

  it('does not guess a label that its own code fills in', async () => {
    const dagFile = dagWith([
      '@task(map_index_template="{{ name | default(1) }}")',
      'def t(x):',
      '    get_current_context()["name"] = x',
      't.expand(x=[1])',
    ]);
    expect((await render({ dagFile, field: 'map_index_template' })).unsupported).toContain("task's own code");
  });

  it('has a hint for Jinja from an XCom, and none for the names of its label', async () => {
    const hints = await hintsOf({ dagFile: OVER_PLAN, taskId: 't', xcoms: planned(['{{ nothing }}']) });
    expect(hints).toEqual([expect.stringMatching(/^not-rendered: `{{ nothing }}` came from an XCom/)]);
    const labelled = dagWith(['@task(map_index_template="{{ x }}.sh")', 'def t(x): pass', 't.expand(x=[1])']);
    expect(await hintsOf({ dagFile: labelled })).toEqual([]);
  });

  it('over a range has a hint, since the scheduler miscounts that', async () => {
    const dagFile = dagWith(['@task', 'def t(x): pass', 't.expand(x=range(3))']);
    expect(await hintsOf({ dagFile })).toEqual([expect.stringContaining('makes 11 instances of this task, and not 3')]);
  });

  it('is downloaded with its index', async () => {
    const { commands, notes } = await toReproduction({
      dagFile: OVER_PLAN,
      taskId: 't',
      xcoms: planned(['a', 'b']),
      mapIndex: 1,
    });
    expect(commands).toContain('render --map-index 1 d t ');
    expect(notes.join()).toContain('mapped over an XCom');
  });
});

describe('events', () => {
  const scenario = {
    runType: 'asset',
    template: "{{ triggering_asset_events['orders'][0].extra.rows }}",
    assetEvents: [{ asset: 'orders', extra: "{'rows': 3, 'api_key': 'made-up-8f3k2j9d'}" }],
  };

  it('that are asked for by text get a fix', async () => {
    const [hint] = await diagnose(scenario);
    expect(hint.kind).toBe('events-by-text');
    expect((await render(hint.fixed)).text).toBe('3');
  });

  it('must be there for a run that assets start, and must be readable', async () => {
    const without = { runType: 'asset', template: '{{ triggering_asset_events | length }}' };
    expect(await hintsOf(without)).toEqual([expect.stringMatching(/^no-events/)]);
    expect((await render({ ...without, missingMocks: 'placeholder' })).unsupported).toContain('started this run');
    await expect(render({ ...scenario, assetEvents: [{ asset: 'a', extra: '[1]' }] })).rejects.toMatchObject({
      field: 'assetEvents.0.extra',
    });
  });

  it('of an inlet are not taken to be none where missing mocks are no errors', async () => {
    const dagFile = dagWith([
      'BashOperator(task_id="t", bash_command="{{ inlet_events[0] }}", inlets=Asset("orders"))',
    ]);
    expect((await render({ dagFile })).text).toBe('[]');
    expect((await render({ dagFile, missingMocks: 'placeholder' })).unsupported).toContain('the events of orders');
  });

  it('keep their secrets out of a link, as does the exception', async () => {
    const exception = 'OSError: no answer from postgres://etl:made-up-7h2k9s@db/sales';
    const shared = await fromLink(await toLink({ ...scenario, exception }, 'https://example.com/'));
    expect(shared.assetEvents[0].extra).toContain("'rows': 3");
    expect(shared.exception).toContain('no answer');
    expect(JSON.stringify(shared)).not.toContain('made-up');
  });

  it('have a URI that is only assumed where a provider would rewrite it', async () => {
    const outlet = (uri) =>
      dagWith([`BashOperator(task_id="t", bash_command="{{ outlets[0].uri }}", outlets=Asset("${uri}"))`]);
    expect((await render({ dagFile: outlet('postgres://db/a/b/c') })).assumed).toContain('postgres provider');
    expect(await render({ dagFile: outlet('postgres://db:5432/a/b/c') })).not.toHaveProperty('assumed');
  });
});

describe('callbacks', () => {
  it('have exception, which hints place', async () => {
    const dagFile = dagWith([
      'BashOperator(task_id="t", bash_command="a", on_failure_callback=Note("{{ exception }}"))',
    ]);
    expect(await hintsOf({ dagFile, taskId: 't', field: 'on_failure_callback.text' })).toEqual([]);
    expect(await hintsOf({ template: '{{ exception }}' })).toEqual([
      expect.stringContaining('failure and retry callbacks'),
    ]);
  });

  it("render a provider's notifier", async () => {
    const dagFile = dagWith([
      'from airflow.providers.slack.notifications.slack import send_slack_notification',
      'BashOperator(task_id="t", bash_command="a", on_failure_callback=send_slack_notification(text="{{ exception }}"))',
    ]);
    const outcome = await render({
      dagFile,
      taskId: 't',
      field: 'on_failure_callback.text',
      exception: 'ValueError: no rows',
    });
    expect(outcome).toEqual({ type: 'str', text: 'no rows' });
  });

  it('of a DAG do not guess whose task instance they get', async () => {
    const dagFile = dagWith(
      ['for name in ("t10", "t9"):', '    BashOperator(task_id=name, bash_command="a")'],
      'schedule="@daily", on_failure_callback=Note("{{ ti.task_id }}")',
    );
    const field = 'dag.on_failure_callback.text';
    expect((await render({ dagFile, field, taskId: 't10' })).text).toBe('t10');
    expect(await render({ dagFile, field, taskId: 't9' })).toHaveProperty('unsupported');
  });

  it('take the email from the file that a setting names', async () => {
    const scenario = {
      dagFile: dagWith(['BashOperator(task_id="t", bash_command="a", email="a@example.com")']),
      field: 'email.subject',
      settings: { 'email.subject_template': 'dags/subject.txt' },
    };
    expect((await render(scenario)).unsupported).toContain('dags/subject.txt');
    const files = { 'subject.txt': '{{ ti.task_id }}, try {{ try_number }}' };
    expect((await render({ ...scenario, files })).text).toBe('t, try 1');
  });
});

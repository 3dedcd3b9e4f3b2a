import { creator as anthropic } from '@secretlint/secretlint-rule-anthropic';
import { creator as aws } from '@secretlint/secretlint-rule-aws';
import { creator as github } from '@secretlint/secretlint-rule-github';
import { creator as npm } from '@secretlint/secretlint-rule-npm';
import { creator as openai } from '@secretlint/secretlint-rule-openai';
import { creator as privateKey } from '@secretlint/secretlint-rule-privatekey';
import { creator as sendgrid } from '@secretlint/secretlint-rule-sendgrid';
import { creator as slack } from '@secretlint/secretlint-rule-slack';
import type { SecretLintRuleContext, SecretLintRuleCreator, SecretLintSourceCode } from '@secretlint/types';
import { checkCount, type Found } from './found';
import { looksRandom } from './values';

// Values that are secrets wherever they stand.

const SECRETLINT_RULES: [reason: string, rule: SecretLintRuleCreator<object>][] = [
  ['Anthropic key', anthropic],
  ['AWS key', aws],
  ['GitHub token', github],
  ['npm token', npm],
  ['OpenAI key', openai],
  ['private key', privateKey],
  ['SendGrid key', sendgrid],
  ['Slack token or webhook', slack],
];

const TOKEN_PREFIXES = `sk- [sr]k_(?:live|test)_ whsec_ AIza ya29\\. GOCSPX- gl(?:pat|ptt|rt|dt)- gh[pousr]_ github_pat_ hf_
  dapi dbt[cu]_ hv[sb]\\. pypi- dckr_pat_ do[opr]_v1_ shp(?:at|ca|pa|ss)_ lin_api_ ops_ey glsa_ glc_ NRAK- ATATT pat-[a-z]{2}\\d-
  xkeysib- SG\\. gsk_ ntn_ sq0[a-z]{3}- tskey- AGE-SECRET-KEY-`;
const WEBHOOKS = String.raw`hooks\.slack\.com/(?:services|workflows|triggers) discord(?:app)?\.com/api/webhooks
  [\w.-]{0,80}office(?:365)?\.com/webhookb?2? hooks\.zapier\.com/hooks hooks\.chime\.aws/incomingwebhooks`;
const anyOf = (list: string) => `(?:${list.split(/\s+/).join('|')})`;

/** What secretlint 11 has no rule for, or passes over when it is cut short or of a newer length. */
const OTHER_SHAPES: [reason: string, shape: RegExp, mustLookRandom?: boolean][] = [
  [
    'private key',
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?=[\s\\nr]{0,99}[\w+/-]{4})(?:[\w+/=\s\\:,.]|-(?!----)){1,20000}(?:-----END [A-Z ]{1,40}-----|(?<=[\w=]))/g,
  ],
  ['webhook URL', new RegExp(String.raw`https://${anyOf(WEBHOOKS)}/[\w@-]+/[\w/@-]{8,}`, 'g')],
  ['token', new RegExp(String.raw`(?<![\w-])${anyOf(TOKEN_PREFIXES)}[\w-]{10,}(?:\.[\w-]{10,})*=*`, 'g'), true],
  ['JSON web token', /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{4,}/g],
  ['Telegram token', /(?<!\d)\d{6,12}:AA[\w-]{20,}|(?<=\/bot)\d{6,12}:[\w-]{10,}/g],
  ['key in a URL', /(?<=[?&](?:code|appid)=)[\w%+/=-]{12,}/g, true],
];

/** Few texts have any of this, and running every rule on every string of a DAG file is slow. */
const MAY_HOLD_SHAPE = /\d[a-z]|[a-z]\d|[a-z\d]{16}|private key|xox|xapp|hooks/i;

/** The rules are called directly. secretlint's runner is asynchronous, and keeps a timing of every call for good. */
function bySecretlint(content: string): Found[] {
  const found: Found[] = [];
  for (const [reason, rule] of SECRETLINT_RULES) {
    const context = {
      createTranslator: () => () => undefined,
      report({ range: [start, end] }) {
        // AWS's rules for secret keys and account numbers report a name too. The rules for names cover those keys.
        if (rule !== aws || /^[A-Z\d]+$/.test(content.slice(start, end)))
          checkCount(found.push({ start, end, reason }));
      },
    } satisfies Pick<SecretLintRuleContext, 'report'> & { createTranslator: unknown };
    const handler = rule.create(context as unknown as SecretLintRuleContext, { enableIDScanRule: true });
    void handler.file?.({ content } as SecretLintSourceCode);
  }
  return found;
}

export function shapedValues(text: string): Found[] {
  if (!MAY_HOLD_SHAPE.test(text)) return [];
  const found = bySecretlint(text);
  for (const [reason, shape, mustLookRandom] of OTHER_SHAPES)
    for (const { 0: value, index } of text.matchAll(shape))
      if (!mustLookRandom || looksRandom(value))
        checkCount(found.push({ start: index, end: index + value.length, reason }));
  return found;
}

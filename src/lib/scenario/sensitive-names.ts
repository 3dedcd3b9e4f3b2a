import { wordSet } from '../python/text/word-set';

/** These name a secret wherever they stand in a name, unless a describing word follows. */
const PASSWORDS = wordSet(`password passwords passwd passphrase passcode pswd psswd pword passwort contrasena senha`);
/** These name a secret at the end of a name. Further in, as in `token_transfers`, they are often ordinary words. */
const SECRETS = wordSet(`secret token pass pwd pw credential credentials creds authorization bearer jwt webhook psk`);
/** These are ordinary as often as not, so the value decides. */
const AMBIGUOUS = wordSet(`key keys secrets tokens auth cookie cookies salt pepper signature sig sas pat pin otp totp
  dsn hmac license licence cred session sessionid jsessionid sk`);
/** What makes a `key` a secret one, unlike a primary key or a key in a bucket. */
const KINDS_OF_KEY = wordSet(`api access secret private priv encryption encrypt decryption decrypt crypto cipher signing
  sign fernet master account license licence auth client consumer app application subscription shared ssh rsa pgp gpg
  aes hmac jwt tls ssl deploy admin service integration routing write ingest ingestion sas functions developer webhook
  openai anthropic claude gemini cohere mistral groq huggingface pinecone wandb stripe sendgrid mailgun mailchimp twilio
  datadog dd pagerduty opsgenie algolia airtable hubspot newrelic supabase`);
/** After a secret's word, these make the name one that only describes it. */
const DESCRIBING = wordSet(`id ids name names path paths file files filename filepath dir directory folder location url
  uri endpoint host port arn ref reference conn connection var variable env field fields column columns col table
  dataset schema bucket prefix suffix type kind format pattern regex template count counts total num number length len
  size limit min max ttl age days hours minutes seconds timeout expiry expires expiration expired lifetime date time at
  timestamp ts policy rotation reset change changed updated required enabled disabled provider backend manager store
  vault version scope scopes header param parameter label prompt hint method mode status usage user username login cmd
  command stdin script task dag operator sensor hook channel region project alias algorithm encryption authentication
  strength attempts error errors message email link page flag mask placeholder sql query check class source owner
  description title doc help symbol address contract price`);
/** Before a secret's word, these make it a setting, a count or a token of another kind. */
const NOT_SECRET_BEFORE = wordSet(`max min num total n count is has use uses with without no skip require requires need
  needs enable disable allow ask show hide mask include exclude check validate forgot avg per`);
const OTHER_KINDS = wordSet(`page next continuation pagination cursor sync resume idempotency cancellation eos bos pad
  unk sep cls stop start end input output prompt completion first second third last final single multi one two forward
  backward boarding low high band season day qa test tests public publishable primary foreign sort partition unique hash range row
  object bucket s gcs blob cache dedup xcom surrogate business natural join merge group lookup issue`);
/** These may follow a secret's word without changing what it is. */
const QUALIFIERS = wordSet(`prod production prd dev development stage staging stg test qa uat sandbox live local old new
  default current value val str string text raw plain plaintext b base encoded json dict data content contents pem hex v`);
/** Words that people run together, as in `PGPASSWORD` and `apikey`. */
const RUN_TOGETHER =
  /^(.+)(password|passwd|passphrase|pwd|secret|token)$|^(api|access|secret|private|priv|account|app|auth|license|master|ssh)(key)$|^(db|pg|ssh|ftp|sftp|smtp|mysql|user|admin|root|store|key)(pass|pw)$/;
const WHOLE_NAMES = /(?:^| )(?:keyfile (?:dict|json)|service account (?:json|info)|webhook (?:url|uri|endpoint))$/;

/** Longer text is prose. */
const MAX_NAME_LENGTH = 250;

function wordsOf(name: string): string[] {
  const words = name.replace(/OpenAI/g, 'Openai').match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  return words.flatMap((written) => {
    const word = written.toLowerCase();
    return RUN_TOGETHER.exec(word)?.slice(1).filter(Boolean) ?? word;
  });
}

/** `possible` is for names such as `vendor_key`, under which only a value that looks random is a secret. */
export type Secrecy = 'certain' | 'possible' | undefined;

function secrecyAt(words: string[], index: number): Secrecy {
  const word = words[index];
  const before = words[index - 1];
  const after = words.slice(index + 1).filter((next) => !QUALIFIERS.has(next));
  const isKey = (word === 'key' || word === 'keys') && KINDS_OF_KEY.has(before);
  if (!isKey && !PASSWORDS.has(word) && !SECRETS.has(word) && !AMBIGUOUS.has(word)) return undefined;
  if (after.some((next) => DESCRIBING.has(next))) return undefined;
  if (NOT_SECRET_BEFORE.has(words[0]) || NOT_SECRET_BEFORE.has(before)) return 'possible';
  if (isKey) return before === 'routing' ? 'possible' : 'certain';
  if (PASSWORDS.has(word)) return 'certain';
  // SQLValueCheckOperator's `pass_value` is the value that passes its check.
  if (word === 'pass' && words[index + 1] === 'value') return 'possible';
  if (OTHER_KINDS.has(before)) return /^(test|qa|primary|s|gcs|sync)$/.test(before) ? 'possible' : undefined;
  const isLast = after.length === 0 || after[0] === 'for' || KINDS_OF_KEY.has(before);
  return SECRETS.has(word) && isLast ? 'certain' : 'possible';
}

/** How surely a name marks its value as a secret. It goes by whole words, in any case and with any separators. */
export function secrecyOf(name: string): Secrecy {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const words = wordsOf(name);
  if (WHOLE_NAMES.test(words.filter((word) => !/^(prod|dev|staging|test)$/.test(word)).join(' '))) return 'certain';
  const found = words.map((_, index) => secrecyAt(words, index));
  return found.includes('certain') ? 'certain' : found.find(Boolean);
}

/** Whether a name marks a secret, as `db_password` and `apiKey` do, and `token_count` and `secret_name` do not. */
export const isSecretName = (name: string) => secrecyOf(name) === 'certain';

/** Whether a name's last word says what kind of plain fact it holds, as in `client_id` or `host`. */
export const isDescribingName = (name: string) => DESCRIBING.has(wordsOf(name.slice(-MAX_NAME_LENGTH)).at(-1) ?? '');

import { distance } from 'fastest-levenshtein';
import { contextName } from '../../airflow/task/context';
import type { Outcome } from '../../airflow/outcome';
import type { Render } from '../../airflow/render';
import type { Simulation } from '../../airflow/task/simulation';
import { environment } from '../../jinja/environment';
import { evaluate } from '../../jinja/evaluate';
import type { Expression, SymbolNode } from '../../jinja/syntax/nodes';
import { findSource } from '../../jinja/template';
import type { Value } from '../../python/value';
import type { FullScenario } from '../../scenario/scenario';
import { scopeAfter, type TemplateScope } from '../caret';
import type { Trace } from '../trace';
import { stringOf, Tree, type Site } from '../tree';
import type { Subjects } from './subjects';
import { attempt, NotSimulated } from '../../python/errors';

/** A scenario's templates beside its render, for the checks to look through. */
export class Investigation {
  readonly outcome: Outcome;
  readonly scenario: FullScenario;
  /** The strings of the fields, and the files that any of them name or lead to. */
  readonly trees: Tree[] = [];
  readonly #sites = new Map<Expression, Site>();
  readonly #bound = new Set<string>();
  readonly #fallbacks = new Map<Expression, Value | undefined>();
  readonly #sitesByKind = new Map<Expression['typename'], Site[]>();
  #templateScope?: TemplateScope;
  #outerNames?: Site<SymbolNode>[];

  constructor(
    private readonly render: Render,
    readonly trace: Trace,
    readonly simulation: Simulation,
    readonly subjects: Subjects,
  ) {
    this.outcome = render.outcome;
    this.scenario = simulation.scenario;
    const paths = new Set(environment().templates.keys());
    for (const { source } of subjects.fileNames) paths.add(source.text);
    for (const source of new Map(subjects.templates.map((one) => [one.text, one])).values())
      this.trees.push(new Tree(source));
    for (const tree of this.trees) this.#add(tree, paths);
    for (const path of paths) {
      const source = attempt(() => findSource(path));
      if (!source || this.trees.some((tree) => tree.source.name === source.name)) continue;
      this.#add(this.trees[this.trees.push(new Tree(source)) - 1], paths);
    }
  }

  #add(tree: Tree, paths: Set<string>): void {
    for (const name of tree.bound) this.#bound.add(name);
    for (const site of tree.sites) {
      this.#sites.set(site.node, site);
      const ofKind = this.#sitesByKind.get(site.node.typename);
      if (ofKind) ofKind.push(site);
      else this.#sitesByKind.set(site.node.typename, [site]);
      if (/^(Include|Import|Extends)$/.test(site.statement.typename)) paths.add(stringOf(site.node) ?? '');
    }
  }

  /** The names at the start of a template. It takes a render, which most checks of most tasks never need. */
  get templateScope(): TemplateScope {
    this.#templateScope ??= scopeAfter('', this.simulation);
    if (!this.#templateScope) throw new NotSimulated('a template under these Jinja options');
    return this.#templateScope;
  }

  /** What a template field held before it was rendered. */
  writtenIn(name: string): Value | undefined {
    return [...(this.render.written ?? [])].find(([field]) => field.name === name)?.[1];
  }

  /** Whether a string is the whole of a field that a shell runs. */
  isShellCommand({ source }: Tree): boolean {
    return [...(this.render.written ?? [])].some(
      ([{ name, language }, value]) => value === source.text && (language === 'bash' || name.endsWith('command')),
    );
  }

  get hasFailed(): boolean {
    return 'error' in this.outcome;
  }

  /** The name of the run's logical date in this version. */
  get dateName(): string {
    return this.hasName('logical_date') ? 'logical_date' : 'execution_date';
  }

  hasName(name: string): boolean {
    return environment().globals.has(name) || !!contextName(name)?.versions.includes(this.scenario.airflow);
  }

  /** A label or a callback has more names than the task's own fields. */
  #isAddedLater(name: string): boolean {
    const later = this.simulation.definition.fields.at(-1)?.renderedLater;
    return !!later && !this.hasName(name) && attempt(() => later.begin(this.simulation)(name)) !== undefined;
  }

  /** In source order. */
  sitesOf<Name extends Expression['typename']>(...typenames: Name[]): readonly Site<Expression & { typename: Name }>[] {
    const kinds = typenames.filter((typename) => this.#sitesByKind.has(typename));
    const sites =
      kinds.length > 1
        ? [...this.#sites.values()].filter(({ node }) => kinds.includes(node.typename as Name))
        : this.#sitesByKind.get(kinds[0]);
    return (sites ?? []) as Site<Expression & { typename: Name }>[];
  }

  /** The uses of names that no template sets. */
  get outerNames(): readonly Site<SymbolNode>[] {
    return (this.#outerNames ??= this.sitesOf('Symbol').filter(
      ({ node }) => !this.#bound.has(node.value) && !this.#isAddedLater(node.value),
    ));
  }

  get boundNames(): string[] {
    return [...this.#bound];
  }

  siteOf(node: Expression): Site {
    return this.#sites.get(node)!;
  }

  wasReached(site: Site): boolean {
    return !!this.trace.of(site);
  }

  /** Whether a site counts for this run: it was reached, or a failure may have kept the run from it. */
  bears(site: Site): boolean {
    return this.hasFailed || this.wasReached(site);
  }

  /** The value in this run. Past a failure, it is worked out again unless it needs names that the template sets. */
  valueOf(node: Expression): Value | undefined {
    const site = this.siteOf(node);
    const traced = this.trace.of(site);
    if (traced || !this.hasFailed) return traced?.value;
    if (!this.#fallbacks.has(node)) {
      const needsLocals = site.text.length > 500 || site.text.match(/\w+/g)?.some((word) => this.#bound.has(word));
      this.#fallbacks.set(node, needsLocals ? undefined : attempt(() => evaluate(node, this.templateScope.scope)));
    }
    return this.#fallbacks.get(node);
  }
}

/** Whether a value is only asked if it is there: `x is defined` or `x | default(…)`. */
export function isProbed({ node, parent }: Site): boolean {
  const user = parent?.node;
  if (user?.typename === 'Is') return user.target === node && /^(un)?defined$/.test(user.name);
  return user?.typename === 'Filter' && user.target === node && /^d(efault)?$/.test(user.name);
}

/** Whether a value decides something, or has a stand-in for when it is empty. */
export function isTested({ node, parent, statement }: Site): boolean {
  const user = parent?.node;
  if (!user) return statement.typename === 'If' || (statement.typename === 'For' && statement.test === node);
  if (user.typename === 'Or' || user.typename === 'And') return user.left === node || isTested(parent!);
  return user.typename === 'InlineIf' ? user.cond === node : /^(Not|Is|Compare)$/.test(user.typename);
}

const letters = (word: string) => [...word].sort().join('');

/** The candidate that a name is most likely a slip for. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const plain = (word: string) => word.toLowerCase().replace(/[-_]/g, '');
  const wanted = plain(name).slice(0, 100);
  let [best, least] = [undefined as string | undefined, wanted.length > 7 ? 3 : wanted.length > 2 ? 2 : 1];
  for (const candidate of candidates) {
    const edits = distance(wanted, plain(candidate));
    // Two letters swapped are one slip.
    const slips = edits === 2 && letters(wanted) === letters(plain(candidate)) ? 1 : edits;
    if (candidate !== name && slips < least) [best, least] = [candidate, slips];
  }
  return best;
}

import { getAttribute } from '../python/attributes';
import { nested } from '../python/budget';
import { invoke } from '../python/callable';
import { truthy } from '../python/compare';
import { PyError } from '../python/errors';
import { repr, str } from '../python/repr';
import { toList } from '../python/sequences';
import { defineType, property } from '../python/type';
import { asString, PyObject, type Keywords, type Value } from '../python/value';
import { environment } from './environment';
import { describePlace, evaluate } from './evaluate';
import { execute } from './execute';
import { capture, type Output } from './runtime/output';
import { Scope, type Context, type Resolver, type TopLevel } from './runtime/scope';
import { Undefined, undefinedWith } from './runtime/undefined';
import type { BlockNode, Expression, ImportNode, IncludeNode } from './syntax/nodes';
import { findTemplate, loadTemplate, within, type Template } from './template';

// How templates come together: inheritance, blocks, includes and imports.

const runtimeError = (message: string) => new PyError('TemplateRuntimeError', message);
const onlyGlobals: Resolver = (name) => environment().globals.get(name);

function addBlocks(template: Template, { blocks }: Context): void {
  for (const [name, node] of template.blocks) blocks.set(name, [...(blocks.get(name) ?? []), { node, template }]);
}

function runTopLevel(template: Template, context: Context, output: Output): void {
  const topLevel: TopLevel = {};
  const scope = new Scope(
    template,
    context,
    environment().options.autoescape,
    topLevel,
    template.root,
    undefined,
    context.variables,
  );
  nested(() => {
    within(template.source, () => execute(template.root.statements, scope, output));
    if (topLevel.parent) runTopLevel(topLevel.parent, context, output);
  });
}

export function renderTemplate(template: Template, names: Resolver, output: Output): Context {
  const found = new Map<string, Value>();
  const outer: Resolver = (name) => {
    let value = found.get(name);
    if (value !== undefined) return value;
    value = name === 'self' ? new TemplateReference(context, template) : names(name);
    if (value !== undefined) found.set(name, value);
    return value;
  };
  const context: Context = { variables: new Map(), outer, exported: new Set(), blocks: new Map() };
  addBlocks(template, context);
  runTopLevel(template, context, output);
  return context;
}

function templateNamed(name: Value): Template {
  if (name instanceof Undefined) name.fail();
  return loadTemplate(asString(name) ?? str(getAttribute(name, 'split')));
}

export function executeExtends(name: Expression, scope: Scope): void {
  const topLevel = scope.topLevel!;
  if (topLevel.parent) throw runtimeError('extended multiple times');
  topLevel.parent = templateNamed(evaluate(name, scope));
  addBlocks(topLevel.parent, scope.context);
}

class BlockReference extends PyObject {
  readonly type = blockType;

  constructor(
    readonly name: string,
    private readonly context: Context,
    private readonly depth = 0,
  ) {
    super();
  }

  parent(): Value {
    const exists = this.depth + 1 < this.context.blocks.get(this.name)!.length;
    return exists
      ? new BlockReference(this.name, this.context, this.depth + 1)
      : undefinedWith(`there is no parent block called '${this.name}'.`);
  }

  render(output: Output): void {
    const { node, template } = this.context.blocks.get(this.name)![this.depth];
    const scope = new Scope(template, this.context, environment().options.autoescape, undefined, node.body);
    scope.set('super', this.parent());
    nested(() => within(template.source, () => execute(node.body.statements, scope, output)));
  }

  call(args: Value[], keywords: Keywords) {
    return invoke('def BlockReference.__call__(self)', () => capture((output) => this.render(output)), args, keywords);
  }
}

const blockType = defineType<BlockReference>('BlockReference', () => [
  property('name', "The block's name.", (self) => self.name),
  property('super', 'The same block in the template that this one extends.', (self) => self.parent()),
]);

/** `self`, whose items are the template's blocks. */
class TemplateReference extends PyObject {
  readonly type = referenceType;

  constructor(
    private readonly context: Context,
    private readonly template: Template,
  ) {
    super();
  }

  repr = () => `<TemplateReference ${repr(this.template.source.isInlined ? null : this.template.source.name)}>`;
  item = (name: Value) =>
    typeof name === 'string' && this.context.blocks.has(name) ? new BlockReference(name, this.context) : undefined;
}

const referenceType = defineType('TemplateReference');

export function executeBlock(node: BlockNode, scope: Scope, output: Output): void {
  const { context } = scope;
  if (scope.topLevel?.parent && scope.variables === context.variables) return;
  if (node.required && context.blocks.get(node.name)!.length < 2)
    throw runtimeError(`Required block '${node.name}' not found`);
  new BlockReference(
    node.name,
    node.scoped ? { ...context, variables: new Map(), outer: scope.snapshot() } : context,
  ).render(output);
}

function firstOfTemplates(names: Value): Template {
  if (names instanceof Undefined || asString(names) !== undefined) return templateNamed(names);
  if (!truthy(names)) throw new PyError('TemplatesNotFound', 'Tried to select from an empty list of templates.');
  const candidates = toList(names);
  for (const name of candidates) {
    const template =
      name instanceof Undefined ? undefined : findTemplate(asString(name) ?? str(getAttribute(name, 'split')));
    if (template) return template;
  }
  const listed = candidates.map((name) => (name instanceof Undefined ? name.explain() : str(name)));
  throw new PyError('TemplatesNotFound', `none of the templates given were found: ${listed.join(', ')}`);
}

export function executeInclude(node: IncludeNode, scope: Scope, output: Output): void {
  let template: Template;
  try {
    template = firstOfTemplates(evaluate(node.template, scope));
  } catch (error) {
    if (node.ignoreMissing && error instanceof PyError && error.pythonClass.endsWith('NotFound')) return;
    throw error;
  }
  renderTemplate(template, node.withContext ? scope.snapshot() : onlyGlobals, output);
}

const moduleType = defineType('TemplateModule');

class TemplateModule extends PyObject {
  readonly type = moduleType;
  readonly #text: Value;
  #context!: Context;

  constructor(
    readonly template: Template,
    names: Resolver,
  ) {
    super();
    this.#text = capture((output) => (this.#context = renderTemplate(template, names, output)), false);
  }

  repr = () => `<TemplateModule ${repr(this.template.source.name)}>`;
  str = () => str(this.#text);
  dynamicAttribute = (name: string) =>
    this.#context.exported.has(name) ? this.#context.variables.get(name) : undefined;
}

export function executeImport(node: ImportNode, scope: Scope): void {
  const module = new TemplateModule(
    templateNamed(evaluate(node.template, scope)),
    node.withContext ? scope.snapshot() : onlyGlobals,
  );
  for (const [name, alias] of node.names) {
    const value = name === null ? module : module.dynamicAttribute(name);
    const explain = () =>
      `the template ${repr(module.template.source.name)} (imported on ${describePlace(node.start, scope)}) does not export the requested name '${name}'`;
    scope.set(alias, value === undefined ? new Undefined(explain) : value, false);
  }
}

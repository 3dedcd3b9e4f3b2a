/** A DAG file's imports. The user's Python comes first in it, so a name that their code also has gets another. */
export class Imports {
  readonly #lines = new Set<string>();

  constructor(private readonly python: string) {}

  unused(name: string): string {
    return new RegExp(String.raw`\b${name}\b`).test(this.python) ? this.unused(`${name}_`) : name;
  }

  /** Without a module, the name is one. */
  add(name: string, module?: string): string {
    const statement = module ? `from ${module} import ${name}` : `import ${name}`;
    if (this.python.split(/\r?\n/).includes(statement)) return name;
    const alias = this.unused(name);
    this.#lines.add(alias === name ? statement : `${statement} as ${alias}`);
    return alias;
  }

  source = () => [...this.#lines].join('\n');
}

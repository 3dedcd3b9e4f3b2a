import { allocateItems, charge } from '../../budget';
import { lower } from './characters';
import { before, type Node, type Syntax } from './syntax';

/*
 * A backtracking matcher that tries alternatives in the order of Python's own, and counts its work. JavaScript's engine
 * cannot be counted or stopped, and a linear-time one has no lookarounds and captures differently in repetitions.
 */

type Repeat = Extract<Node, { kind: 'repeat' }>;

/** Gives the step to go on with, or nothing to backtrack. */
type Step = (run: Run) => Step | undefined;

/** A way that has not been tried yet. */
interface Alternative {
  step: Step;
  at: number;
  trailLength: number;
}

const MOVES_PER_STEP = 2;
const UNSET = -1;
const MATCHED: Step = () => undefined;

/** The state of one search. */
class Run {
  at = 0;
  /** The start and end of each group, and then what steps keep for themselves. */
  readonly registers: number[];
  /** Each register that has changed, and its old value. */
  readonly #trail: number[] = [];
  readonly #alternatives: Alternative[] = [];
  #moves = 0;
  #paidFor = 64;

  constructor(
    readonly text: string,
    registerCount: number,
    /** Whether the pattern may end here. */
    readonly accepts: (at: number) => boolean,
  ) {
    charge(1 + (registerCount >> 3));
    this.registers = Array<number>(registerCount).fill(UNSET);
  }

  set(register: number, value: number): void {
    this.#trail.push(register, this.registers[register]);
    this.registers[register] = value;
  }

  orElse(step: Step): void {
    this.#alternatives.push({ step, at: this.at, trailLength: this.#trail.length });
  }

  /** Steps over one character, if it passes a test. */
  take(test: (code: number) => boolean): boolean {
    const code = this.text.codePointAt(this.at);
    if (code === undefined || !test(code)) return false;
    this.at += code > 0xffff ? 2 : 1;
    return true;
  }

  count(): void {
    if (++this.#moves % (MOVES_PER_STEP * 8) !== 0) return;
    charge(8);
    if (this.#alternatives.length * 4 + this.#trail.length < this.#paidFor) return;
    allocateItems(this.#paidFor);
    this.#paidFor *= 2;
  }

  #undoTo(length: number): void {
    while (this.#trail.length > length) {
      const value = this.#trail.pop()!;
      this.registers[this.#trail.pop()!] = value;
    }
  }

  #backtrack(): Step {
    const { step, at, trailLength } = this.#alternatives.pop()!;
    this.#undoTo(trailLength);
    this.at = at;
    return step;
  }

  /** Follows steps to their first match, whose groups stay set. Its other alternatives are dropped. */
  matches(first: Step): boolean {
    const depth = this.#alternatives.length;
    const trailLength = this.#trail.length;
    let step: Step | undefined = first;
    while (step !== MATCHED) {
      this.count();
      if (step) step = step(this);
      else if (this.#alternatives.length > depth) step = this.#backtrack();
      else {
        this.#undoTo(trailLength);
        return false;
      }
    }
    this.#alternatives.length = depth;
    return true;
  }
}

function sameText(run: Run, group: number, ignoresCase: boolean): boolean {
  const [start, end] = run.registers.slice(group * 2, group * 2 + 2);
  if (end === UNSET) return false;
  for (const character of run.text.slice(start, end)) {
    const wanted = character.codePointAt(0)!;
    run.count();
    if (!run.take((code) => code === wanted || (ignoresCase && lower(code) === lower(wanted)))) return false;
  }
  return true;
}

export class Matcher {
  readonly #first: Step;
  readonly #groupCount: number;
  #registerCount: number;

  constructor({ root, groupCount }: Syntax) {
    this.#groupCount = groupCount;
    this.#registerCount = (groupCount + 1) * 2;
    this.#first = this.#compile({ kind: 'group', group: 0, body: root }, (run) =>
      run.accepts(run.at) ? MATCHED : undefined,
    );
  }

  /** The offsets of each group's start and end in the first match, with -1 for a group that took no part. */
  find(text: string, from: number, isAnchored: boolean, accepts: (end: number) => boolean): number[] | undefined {
    const run = new Run(text, this.#registerCount, accepts);
    for (
      let start = from;
      start <= (isAnchored ? from : text.length);
      start += text.codePointAt(start)! > 0xffff ? 2 : 1
    ) {
      run.at = start;
      if (run.matches(this.#first)) return run.registers.slice(0, (this.#groupCount + 1) * 2);
    }
    return undefined;
  }

  #compile(node: Node, next: Step): Step {
    switch (node.kind) {
      case 'character':
        return (run) => (run.take(node.test) ? next : undefined);
      case 'anchor':
        return (run) => (node.holds(run.text, run.at) ? next : undefined);
      case 'reference':
        return (run) => (sameText(run, node.group, node.ignoresCase) ? next : undefined);
      case 'sequence':
        return node.parts.reduceRight((rest, part) => this.#compile(part, rest), next);
      case 'choice':
        return node.parts
          .map((part) => this.#compile(part, next))
          .reduceRight((others, first) => (run) => (run.orElse(others), first));
      case 'group': {
        const body = this.#compile(node.body, (run) => (run.set(node.group * 2 + 1, run.at), next));
        return (run) => (run.set(node.group * 2, run.at), body);
      }
      case 'look':
        return this.#look(node, next);
      case 'repeat':
        return node.body.kind === 'character' && !node.isLazy
          ? this.#greedyCharacters(node, node.body.test, next)
          : this.#repeat(node, next);
    }
  }

  #look({ body, behind, isNegated }: Extract<Node, { kind: 'look' }>, next: Step): Step {
    const first = this.#compile(body, MATCHED);
    return (run) => {
      const { at } = run;
      for (let count = 0; count < behind && run.at >= 0; count++, run.count()) run.at = before(run.text, run.at);
      const isFound = run.at >= 0 && run.matches(first);
      run.at = at;
      return isFound === isNegated ? undefined : next;
    };
  }

  /** Takes all that it can, and then gives one back at a time, so that a long run needs only one alternative. */
  #greedyCharacters({ least, most }: Repeat, test: (code: number) => boolean, next: Step): Step {
    const shortest = this.#registerCount++;
    const offer: Step = (run) => {
      if (run.at > run.registers[shortest]) run.orElse(giveBack);
      return next;
    };
    const giveBack: Step = (run) => ((run.at = before(run.text, run.at)), offer(run));
    return (run) => {
      let count = 0;
      for (; count < least; count++, run.count()) if (!run.take(test)) return undefined;
      run.set(shortest, run.at);
      for (; count < most && run.take(test); count++) run.count();
      return offer(run);
    };
  }

  #repeat({ body, least, most, isLazy }: Repeat, next: Step): Step {
    const turns = this.#registerCount++;
    const lastStart = this.#registerCount++;
    const turn: Step = (run) => (run.set(turns, run.registers[turns] + 1), first);
    const optionalTurn: Step = (run) => (run.set(lastStart, run.at), turn(run));
    const decide: Step = (run) => {
      if (run.registers[turns] < least) return turn(run);
      // As in Python, a turn that matched nothing counts, and is the last.
      if (run.registers[turns] >= most || run.registers[lastStart] === run.at) return next;
      run.orElse(isLazy ? optionalTurn : next);
      return isLazy ? next : optionalTurn(run);
    };
    const first = this.#compile(body, decide);
    return (run) => {
      run.set(turns, 0);
      run.set(lastStart, UNSET);
      return decide(run);
    };
  }
}

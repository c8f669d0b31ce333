import type { Document } from "yaml";
import type { Schemas } from "@/api/client";
import { same } from "@/components/same";
import { type Rewrite, rewriteValue } from "./expressions";
import { flatten, type Keys, keysIn, type Place, type Step, setKey, stepsIn, textOf } from "./steps";

/** What the server's check knows beyond the pipeline's own text. */
export type Known = Partial<Pick<Schemas["DraftReport"], "agents" | "outputs" | "result_schema">>;

/** A pipeline's steps at one moment, together with the keys that their agents inherit. */
export class Outline {
  static of = (document: Document, known: Known) => new Outline(keysIn(document.toJS()), known);

  readonly steps: Step[];
  readonly all: Step[];

  constructor(
    readonly root: Keys,
    readonly known: Known,
  ) {
    this.steps = stepsIn(root.steps);
    this.all = flatten(this.steps);
  }

  named = (name: string) => this.all.find((step) => step.name === name);

  /** Returns a place of an earlier outline as a place of this one. */
  placeLike = ({ parent, index }: Place): Place => ({ parent: this.all.find(({ id }) => id === parent?.id), index });

  /** Returns an agent's keys: those under the pipeline's `agents`, over those in the library. */
  definitionOf(agent: string): Keys {
    const inLibrary = this.known.agents?.find(({ name }) => name === agent)?.inherited;
    return { ...keysIn(inLibrary), ...keysIn(keysIn(this.root.agents)[agent]) };
  }

  /** Returns all the keys that hold for a step. */
  keysOf = (step: Step): Keys => ({ ...this.inheritedBy(step), ...step.keys });

  /** Returns a step's schema, or the name of a built-in one. It is undefined for free text. */
  outputOf = (step: Step): unknown =>
    (step.kind === "tool" ? this.known.outputs?.[step.name] : this.keysOf(step).output) ?? undefined;

  /** Sets a key for one step. A value that the step inherits anyway is not written. */
  set(document: Document, step: Step, key: string, value: unknown) {
    const own = same(value, this.inheritedBy(step)[key]) ? undefined : value;
    if (!same(own, step.keys[key])) setKey(document, step, key, own);
  }

  /** Rewrites the expressions of a step, and reports whether any changed. An inherited one is overridden. */
  rewrite(document: Document, step: Step, rewrite: Rewrite, keys = this.keysOf(step)): boolean {
    const changes = Object.entries(keys)
      .map(([key, value]) => [key, rewriteValue(key, value, rewrite)] as const)
      .filter(([key, value]) => !same(value, keys[key]));
    for (const [key, value] of changes) this.set(document, step, key, value);
    return changes.length > 0;
  }

  private inheritedBy(step: Step): Keys {
    return step.kind === "agent" || step.kind === "team" ? this.definitionOf(textOf(step.keys[step.kind])) : {};
  }
}

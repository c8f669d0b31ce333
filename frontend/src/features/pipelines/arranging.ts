import { kinds } from "@/components/track/kinds";
import type { Composition } from "./composing";
import { freeName } from "./newSteps";
import { canMove, idAt, move, type Place, placeOf, type Step, wrap } from "./steps";
import { removeStep } from "./wiring";

export function moveTo(composition: Composition, step: Step, to: Place) {
  if (canMove(step, to)) composition.change((document) => composition.goTo(move(document, step, to)));
}

type Arrangement = { label: string; key?: string; act: () => void };

/**
 * Lists the ways to move, wrap or remove a step at its place. The menu and the keyboard shortcuts both use this list.
 */
export function arrangements(composition: Composition, step: Step): Arrangement[] {
  const { parent, index } = placeOf(step);
  const siblings = parent?.steps ?? composition.steps;
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  const moving = (label: string, key: string | undefined, to: Place) => ({
    label,
    key,
    act: () => moveTo(composition, step, to),
  });
  const holds = (other?: Step): other is Step => Boolean(other && kinds[other.kind].layout);

  const wrapping = (["parallel", "loop", "sequence"] as const).map((kind) => ({
    label: `Wrap in a ${kind === "parallel" ? "parallel step" : kind}`,
    act: () => {
      composition.change((document) => wrap(document, step, { name: freeName(composition.all, kind) }, kind));
      composition.goTo(step.id);
    },
  }));
  const removing = () => {
    composition.rewire((document, known) => removeStep(document, known, step));
    composition.goTo(next ? idAt({ parent, index }) : (previous?.id ?? parent?.id ?? ""));
  };

  return [
    previous && moving("Move up", "Alt+ArrowUp", { parent, index: index - 1 }),
    next && moving("Move down", "Alt+ArrowDown", { parent, index: index + 2 }),
    holds(previous) &&
      moving(`Move into ${previous.name}`, "Alt+ArrowRight", { parent: previous, index: previous.steps.length }),
    holds(next) &&
      moving(`Move into ${next.name}`, holds(previous) ? undefined : "Alt+ArrowRight", { parent: next, index: 0 }),
    parent &&
      moving(`Move out of ${parent.name}`, "Alt+ArrowLeft", {
        parent: parent.parent,
        index: placeOf(parent).index + 1,
      }),
    ...(parent?.kind === "team" ? [] : wrapping),
    { label: "Remove", key: "Delete", act: removing },
  ].filter((arrangement) => typeof arrangement === "object");
}

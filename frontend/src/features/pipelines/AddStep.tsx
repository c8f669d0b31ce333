import { useState } from "react";
import { Dialog } from "@/components/ui/Dialog";
import { Field, Form, Input } from "@/components/ui/Field";
import { useComposing } from "./composing";
import { type NewStep, newSteps } from "./newSteps";
import { Outline } from "./Outline";
import { idAt, type Place } from "./steps";
import { addStep } from "./wiring";

export function AddStep({ place }: { place: Place }) {
  const { steps, root, known, rewire, addAt, goTo } = useComposing();
  const [typed, setTyped] = useState("");
  const has = (text: string) => text.toLowerCase().includes(typed.trim().toLowerCase());
  const outline = new Outline(root, known);
  const choices = newSteps(outline, outline.placeLike(place))
    .filter(({ label, about }) => has(`${label} ${about}`))
    .toSorted((a, b) => Number(has(b.label)) - Number(has(a.label)));

  const add = (choice: NewStep) => {
    if (choice.obstacle) return;
    rewire((document) => addStep(document, known, place, choice));
    addAt(undefined);
    goTo(idAt(place));
  };
  const previous = (place.parent?.steps ?? steps)[place.index - 1];
  const where = place.parent ? `inside ${place.parent.name}` : previous ? `after ${previous.name}` : "first";

  return (
    <Dialog wide title="Add a step" lead={`It goes ${where}.`} onClose={() => addAt(undefined)}>
      <Form onSubmit={() => choices[0] && add(choices[0])}>
        <Field label="Search; Enter adds the first">
          <Input value={typed} onChange={(event) => setTyped(event.target.value)} />
        </Field>
      </Form>
      <ul className="mt-4 grid gap-1 sm:grid-cols-2">
        {choices.map((choice) => (
          <li key={choice.label + choice.about}>
            <button
              type="button"
              aria-disabled={Boolean(choice.obstacle)}
              onClick={() => add(choice)}
              className="group flex size-full gap-3 rounded-lg p-2.5 text-left not-aria-disabled:hover:bg-sunken aria-disabled:text-muted"
            >
              <choice.mark className="mt-1 text-accent group-aria-disabled:text-muted" />
              <span>
                <span className="block font-medium">{choice.label}</span>
                <span className="block text-xs text-muted">{choice.obstacle ?? choice.about}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {choices.length === 0 && <p className="text-muted">No step goes by those words. “New agent” can be anything.</p>}
    </Dialog>
  );
}

import { useQuery } from "@tanstack/react-query";
import { starterQuery } from "@/api/app";
import { Field, Select, Textarea } from "@/components/ui/Field";
import { useComposing } from "./composing";

/** Returns the persona for previews and trial runs. It is the first starter persona until the user chooses another. */
export function usePersona() {
  const starters = useQuery(starterQuery).data?.personas ?? [];
  return { starters, text: useComposing().persona ?? starters[0]?.text ?? "" };
}

export function PersonaField() {
  const { starters, text } = usePersona();
  const { setPersona } = useComposing();
  const isStarter = starters.some((starter) => starter.text === text);
  return (
    <div className="flex flex-col gap-1.5">
      <Field label="Persona">
        <Select value={isStarter ? text : ""} onChange={(event) => setPersona(event.target.value)}>
          <option value="">Your own words</option>
          {starters.map((starter) => (
            <option key={starter.id} value={starter.text}>{`${starter.id}: ${starter.text.slice(0, 60)}…`}</option>
          ))}
        </Select>
      </Field>
      <Textarea
        aria-label="The persona's words"
        data-own-undo
        rows={5}
        value={text}
        onChange={(event) => setPersona(event.target.value)}
      />
    </div>
  );
}

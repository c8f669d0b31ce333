import { useMutation } from "@tanstack/react-query";
import { api, ask, type Schemas } from "@/api/client";
import { type FactName, factLabels, factNames, type Member } from "@/api/personas";
import { Field, Input, numberIn, Select, Textarea, textIn } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";
import { OpenLabels, openLabelsIn } from "./OpenLabels";

const isYesOrNo = (name: FactName) => name === "gig_worker" || name === "fire_goal";

export const tagsIn = (form: FormData) =>
  textIn(form, "tags")
    .split(",")
    .filter((tag) => tag.trim());

function draftIn(form: FormData): Schemas["PersonaDraft"] {
  const fact = (name: FactName) =>
    isYesOrNo(name) && textIn(form, name) ? textIn(form, name) === "true" : numberIn(form, name);
  const facts = Object.fromEntries(factNames.map((name) => [name, fact(name)]));
  return {
    id: textIn(form, "id"),
    text: textIn(form, "text"),
    tags: tagsIn(form),
    labels: { ...facts, ...openLabelsIn(form) },
  };
}

type Props = { set: string; member?: Member; onClose: () => void };

/** Edits a persona or, if none is given, creates one. */
export function PersonaDialog({ set, member, onClose }: Props) {
  const draft = member ? `persona/${member.key}/${member.id}` : "new persona";
  const saving = useMutation({
    mutationFn: async (form: FormData) => {
      const body = draftIn(form);
      if (member) await ask(api.PUT("/api/personas/{key}", { params: { path: { key: member.key } }, body }));
      else await ask(api.POST("/api/personas", { body: { set, ...body } }));
    },
    onSuccess: onClose,
  });
  return (
    <FormDialog
      wide
      title={member ? "Edit this persona" : "Write a persona"}
      lead={
        member
          ? "Past runs keep the words and labels that they ran on."
          : "The text that a pipeline works on, such as a household in plain words."
      }
      onClose={onClose}
      verb="Save"
      work={saving}
      draft={draft}
      onSubmit={saving.mutateAsync}
    >
      <Field label="Text">
        <Textarea name="text" required rows={5} defaultValue={member?.text} />
      </Field>
      <div className="mt-3 flex gap-3">
        <Field label="Id" className="flex-1">
          <Input name="id" placeholder="Made from the text" defaultValue={member?.id} />
        </Field>
        <Field label="Tags" className="flex-2">
          <Input name="tags" placeholder="Parted by commas" defaultValue={member?.tags.join(", ")} />
        </Field>
      </div>
      <OpenLabels draft={draft} labels={member?.labels} />
      <fieldset className="mt-4">
        <legend className="font-medium">Known facts of a household</legend>
        <p className="mb-2 text-xs text-muted">
          No agent sees them; they check the profile and the plan. Money is in US dollars, and income before tax.
        </p>
        <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
          {factNames.map((name) => {
            const known = { name, defaultValue: String(member?.labels?.[name] ?? "") };
            return (
              <Field key={name} label={factLabels[name]}>
                {isYesOrNo(name) ? (
                  <Select {...known}>
                    <option value="">Not known</option>
                    <option value="true">Yes</option>
                    <option value="false">No</option>
                  </Select>
                ) : (
                  <Input type="number" min={0} step="any" placeholder="Not known" {...known} />
                )}
              </Field>
            );
          })}
        </div>
      </fieldset>
    </FormDialog>
  );
}

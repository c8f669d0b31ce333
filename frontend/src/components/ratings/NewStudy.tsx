import { useMutation, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { api, ask, type Schemas } from "@/api/client";
import { moment } from "@/components/format";
import { Checkbox, Field, Select, textIn } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";

const kinds = [
  ["personas", "The experiment's personas", "People judge the plans that it has made. No model is called."],
  ["own", "Their own situation", "Each person describes herself, and its pipelines plan for her within a budget."],
];

export const experimentChoices = {
  queryKey: ["experiments", "to study"],
  queryFn: async () => (await ask(api.GET("/api/experiments"))) ?? [],
};

export function NewStudy({ experiment, onClose }: { experiment?: string; onClose: () => void }) {
  const experiments = useQuery({ ...experimentChoices, enabled: !experiment });
  const navigate = useNavigate();
  const create = useMutation({
    mutationFn: (form: FormData) => {
      const kind = textIn(form, "kind") as Schemas["StudyOrder"]["kind"];
      return ask(api.POST("/api/studies", { body: { experiment: experiment ?? textIn(form, "experiment"), kind } }));
    },
    onSuccess: ({ id }) => navigate({ to: "/studies/$id", params: { id } }),
  });
  const lead = "It starts with consent, questions and attention checks that you can change. Nobody sees it yet.";
  return (
    <FormDialog
      title="Make a study"
      lead={lead}
      onClose={onClose}
      verb="Make the study"
      work={{ error: create.error ?? experiments.error, isPending: create.isPending }}
      draft="new study"
      onSubmit={create.mutateAsync}
      className="flex flex-col gap-4"
    >
      {!experiment && (
        <Field label="Experiment">
          <Select name="experiment" required>
            {experiments.data?.map(({ id, name, created_at }) => (
              <option key={id} value={id}>
                {name}, {moment(created_at)}
              </option>
            ))}
          </Select>
        </Field>
      )}
      <fieldset className="space-y-2">
        <legend className="mb-1.5 text-xs font-medium text-muted">People rate plans for</legend>
        {kinds.map(([kind, name, meaning]) => (
          <Checkbox
            key={kind}
            type="radio"
            name="kind"
            value={kind}
            defaultChecked={kind === "personas"}
            className="rounded-lg border p-3 has-checked:border-accent"
          >
            <span className="font-medium">
              {name}
              <span className="block font-normal text-muted">{meaning}</span>
            </span>
          </Checkbox>
        ))}
      </fieldset>
    </FormDialog>
  );
}

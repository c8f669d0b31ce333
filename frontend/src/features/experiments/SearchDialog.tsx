import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { api, ask } from "@/api/client";
import { byId } from "@/api/runs";
import { useDraft } from "@/components/ui/draft";
import { Field, Input, Select } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";
import { Notice } from "@/components/ui/Notice";
import { FeaturesField, featuresIn, featuresText } from "./FeaturesField";
import { MeasureOptions } from "./MeasureOptions";
import { comparisonQuery, type Experiment, experimentQuery, tuningQuery } from "./queries";

type Props = {
  experiment: Experiment;
  step?: string;
  /** The measure of quality and the margin that the form starts with. An empty one keeps the experiment's. */
  first: { quality: string; margin: string };
  onClose: () => void;
};

/** Asks for a rule from the runs that an experiment has, and then shows the answer. */
export function SearchDialog({ experiment, step, first, onClose }: Props) {
  const { id, tuning } = experiment;
  const [queries, navigate] = [useQueryClient(), useNavigate()];
  const draft = `search/${id}`;
  const [features, setFeatures] = useDraft(`${draft}/features`, featuresText(tuning?.features ?? []));
  const [{ quality, margin }, choose] = useDraft(`${draft}/choice`, first);
  const measures = useQuery(comparisonQuery(experiment, {})).data?.measures ?? [];
  const qualities = measures.filter(({ kind, range }) => kind === "quality" && range);
  const search = useMutation({
    mutationFn: () => {
      const body = { step, features: featuresIn(features), quality, margin: Number(margin) || undefined };
      return ask(api.PUT("/api/experiments/{id}/tuning", { ...byId(id), body }));
    },
    onSuccess: async (result) => {
      queries.setQueryData(tuningQuery(result.experiment).queryKey, result);
      queries.setQueryData(experimentQuery(id).queryKey, result.experiment);
      onClose();
      await navigate({ to: "/experiments/$id/tuning", params: { id } });
    },
  });
  return (
    <FormDialog
      title={tuning ? "Search again" : "Find a better rule"}
      lead="It uses the runs that this experiment has, so no model is called."
      verb="Search"
      work={search}
      draft={draft}
      onSubmit={() => search.mutateAsync()}
      onClose={onClose}
      className="flex flex-col gap-4"
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Quality is">
          <Select value={quality} onChange={({ target }) => choose({ quality: target.value, margin: "" })}>
            {!qualities.some(({ name }) => name === quality) && <option>{quality}</option>}
            <MeasureOptions measures={qualities} />
          </Select>
        </Field>
        <Field label="Margin, in that measure's units" hint="The mean loss over all personas.">
          <Input
            type="number"
            min={1e-9}
            step="any"
            placeholder="As planned"
            value={margin}
            onChange={({ target }) => choose({ quality, margin: target.value })}
          />
        </Field>
      </div>
      <FeaturesField value={features} onChange={setFeatures} />
      {tuning && (
        <Notice>Each search has its own 5% chance of a false proof. The answer will say how many were made.</Notice>
      )}
    </FormDialog>
  );
}

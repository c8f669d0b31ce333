import { api, ask } from "@/api/client";
import { SetNameField } from "@/components/personas/SetNameField";
import { useAdding } from "@/components/personas/useAdding";
import { useDraft } from "@/components/ui/draft";
import { Field, Input } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";

const fields = {
  count: { label: "How many", min: 1, max: 100_000 },
  seed: { label: "Seed", min: 0, max: Number.MAX_SAFE_INTEGER },
  fire: { label: "FIRE goal, %", min: 0, max: 100 },
  gig: { label: "Gig work, %", min: 0, max: 100 },
  few: { label: "Few heuristics, %", min: 0, max: 100 },
};

export function GenerateDialog({ onGenerated, onClose }: { onGenerated: (set: string) => void; onClose: () => void }) {
  const [typed, setTyped] = useDraft("generate personas/numbers", {
    count: "100",
    seed: "1",
    fire: "15",
    gig: "15",
    few: "10",
  });
  const [chosenName, setChosenName] = useDraft<string>("generate personas/set");
  const set = chosenName ?? `generated ${typed.count}, seed ${typed.seed}`;
  const standard = 100 - Number(typed.fire) - Number(typed.gig) - Number(typed.few);
  const generating = useAdding(
    () => {
      const shares = {
        fire_share: Number(typed.fire) / 100,
        gig_share: Number(typed.gig) / 100,
        few_heuristics_share: Number(typed.few) / 100,
      };
      const body = { set, count: Number(typed.count), seed: Number(typed.seed), ...shares };
      return ask(api.POST("/api/personas/generate", { body }));
    },
    (name) => {
      onClose();
      onGenerated(name);
    },
  );
  const input = (name: keyof typeof fields) => {
    const { label, ...range } = fields[name];
    return (
      <Field label={label} className="grow basis-24">
        <Input
          type="number"
          required
          {...range}
          value={typed[name]}
          onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
        />
      </Field>
    );
  };

  return (
    <FormDialog
      title="Generate personas"
      lead="Varied households with known facts, made with no model. The same numbers give the same personas on any machine."
      onClose={onClose}
      verb="Generate"
      work={generating}
      disabled={standard < 0}
      draft="generate personas"
      onSubmit={() => generating.mutateAsync()}
    >
      <div className="mb-4 flex gap-3">
        {input("count")}
        {input("seed")}
      </div>
      <div className="flex flex-wrap gap-3">
        {input("fire")}
        {input("gig")}
        {input("few")}
      </div>
      <p role="status" className={`mt-1.5 mb-4 text-xs ${standard < 0 ? "text-danger" : "text-muted"}`}>
        {standard < 0
          ? `These add up to ${100 - standard}%. Lower one of them.`
          : `The hierarchical pipeline skips a step for these three kinds. The other ${standard}% are standard.`}
      </p>
      <SetNameField value={set} onChange={setChosenName} />
    </FormDialog>
  );
}

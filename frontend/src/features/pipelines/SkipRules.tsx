import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { api, ask, type Schemas } from "@/api/client";
import { list, plural } from "@/components/format";
import { SetSelect } from "@/components/personas/SetSelect";
import { Disclosure } from "@/components/ui/Disclosure";
import { Field } from "@/components/ui/Field";
import { ErrorNotice } from "@/components/ui/Notice";
import { useComposing } from "./composing";
import { whileTyping } from "./queries";
import { RuleList } from "./RuleList";
import { flatten, isOn, listOf, type Step } from "./steps";

type PersonaResult = Schemas["PreviewVerdict"];

const basisNames: Record<string, string> = {
  stored: "profiles stored by earlier runs",
  known: "their known facts",
  computed: "what the built-in planner reads",
};

/** A step's skip rules, each with the personas that it would skip. */
export function SkipRules({ step }: { step: Step }) {
  const { draft, detail, check, set, setSet, setKey } = useComposing();
  const hasRules = listOf(step.keys.skip_if).length > 0;
  const preview = useQuery({
    queryKey: ["draft", "rules", draft, set],
    queryFn: () => ask(api.POST("/api/drafts/rules", { body: { ...draft, set } })),
    enabled: hasRules && Boolean(detail),
    ...whileTyping,
  });
  const personas = preview.data?.personas ?? [];
  const skipped = personas.filter(({ rules }) => rules.some(({ held }) => held)).length;
  const bases = [...new Set(personas.flatMap(({ bases }) => bases ?? []))].map((basis) => basisNames[basis] ?? basis);

  const required = flatten([step]).find(({ keys }) => isOn(keys.required));
  if (required && !hasRules) {
    return (
      <p className="text-muted">
        Nothing can skip it, since {required.name} is required. Change that under “If it fails”.
      </p>
    );
  }
  return (
    <div className="flex flex-col gap-3">
      {hasRules && (
        <Field
          label="Try the rules on"
          hint={
            preview.data &&
            `Together they skip ${skipped} of ${personas.length < preview.data.total ? "the first " : ""}${plural(personas.length, "persona")}` +
              (bases.length > 0
                ? `, going by ${list(bases)}. No model is called.`
                : ". Once a run has profiled a persona, its profile is used here.")
          }
        >
          <SetSelect value={set} onChange={setSet} />
        </Field>
      )}
      <ErrorNotice error={preview.error} />
      <RuleList
        noun="rule"
        value={step.keys.skip_if}
        onChange={(rules) => setKey(step, "skip_if", rules)}
        facts={detail?.facts ?? []}
        tools={check.data?.tools}
        effectOf={(i) => personas[0]?.rules[i] && <Effect personas={personas} rule={i} />}
      />
    </div>
  );
}

function Effect({ personas, rule }: { personas: PersonaResult[]; rule: number }) {
  const personasWith = (held: boolean | null) => personas.filter(({ rules }) => rules[rule]?.held === held);
  const [skipped, undecided] = [personasWith(true), personasWith(null)];
  if (personas[0]?.rules[rule]?.values == null)
    return <p className="text-xs text-muted">Finish the rule to see whom it skips.</p>;
  const summary = (
    <span className="text-xs">
      <span className="font-medium">
        Skips {skipped.length} of {personas.length}
      </span>
      {undecided.length > 0 && (
        <span className="text-muted">; {undecided.length} lack the fact, and are not skipped</span>
      )}
      <span aria-hidden className="mt-1 flex flex-wrap gap-0.5">
        {[...skipped, ...personasWith(false), ...undecided].map(({ id, rules }) => (
          <span
            key={id}
            className={clsx(
              "size-1.5 rounded-full",
              rules[rule]?.held
                ? "bg-accent"
                : rules[rule]?.held === false
                  ? "bg-line-strong"
                  : "border border-line-strong",
            )}
          />
        ))}
      </span>
    </span>
  );
  return (
    <Disclosure summary={summary}>
      <ul aria-label="Skipped personas" className="flex flex-col gap-1.5 text-xs">
        {skipped.map(({ id, opening }) => (
          <li key={id} className="line-clamp-2">
            <span className="font-medium">{id}</span> <span className="text-muted">{opening}…</span>
          </li>
        ))}
        {skipped.length === 0 && <li className="text-muted">It holds for no one in this set.</li>}
      </ul>
    </Disclosure>
  );
}

import type { Schemas } from "@/api/client";
import type { Study } from "@/api/studies";
import { count, percent, plural } from "@/components/format";
import { Disclosure } from "@/components/ui/Disclosure";
import { Notice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { Bars } from "./Bars";
import { resultNoun } from "./design";

export function BeforeLaunch({ study }: { study: Study }) {
  const { power, survey, cautions } = study;
  const noun = resultNoun(study.design);
  const hidden = study.design.general ? "name, id or routing reason" : "name, id, routing reason, audit or deviations";
  const looks = survey.plans ?? [];
  return (
    <div className="flex flex-col gap-6">
      <Section title="Power" lead={power.summary}>
        {power.chances.length > 0 ? (
          <>
            <Bars
              whole={1}
              bars={power.chances.map(({ difference, power, needed }) => ({
                label: `To find ${difference}`,
                size: power,
                figure: power > 0.99 ? "over 99%" : percent(power),
                note: needed ? `${plural(needed, "participant")} would give 80%` : "too few personas for 80%",
              }))}
            />
            <p className="text-xs text-muted">{power.assumes}</p>
          </>
        ) : (
          study.pipelines.length > 1 && (
            <Notice>
              To compare pipelines, run an experiment in which their {noun}s differ: with more personas,{" "}
              {study.design.general
                ? "with another model, or with a pipeline that works another way."
                : "with a model in place of the built-in planner, or with a pipeline that plans another way."}
            </Notice>
          )
        )}
      </Section>
      <Section title="Blinding" lead={`Participants get each ${noun} in one layout, with no ${hidden}.`}>
        {cautions.map((caution) => (
          <Notice key={caution} tone="warn">
            {caution}
          </Notice>
        ))}
        {looks.length > 0 && (
          <Bars
            whole={Math.max(...looks.map((look) => look.mean_words))}
            bars={looks.map((look) => ({
              label: look.pipeline,
              size: look.mean_words,
              figure: `${count(Math.round(look.mean_words))} words`,
              note: `from ${count(look.min_words)} to ${count(look.max_words)}`,
            }))}
          />
        )}
        {survey.differing > 0 && <Giveaways looks={looks} noun={noun} />}
        {survey.withheld > 0 && (
          <Disclosure
            summary={`Withheld for telling how ${study.design.general ? "an" : "a"} ${noun} was made: ${plural(survey.withheld, "sentence or section", "sentences or sections")}`}
          >
            <ul className="list-disc pl-4 text-muted">
              {survey.examples?.map((example) => (
                <li key={example}>{example}</li>
              ))}
            </ul>
          </Disclosure>
        )}
      </Section>
    </div>
  );
}

function Giveaways({ looks, noun }: { looks: Schemas["StudyLook"][]; noun: string }) {
  const rows = looks.flatMap((look) => look.giveaways.map((giveaway) => ({ ...look, ...giveaway })));
  if (rows.length === 0) {
    return (
      <p>No phrase stands in half of one pipeline's {noun}s, and three or more, while the others hardly use it.</p>
    );
  }
  return (
    <table className="data-table">
      <thead>
        <tr>
          <th>Wording that gives a pipeline away</th>
          <th>Pipeline</th>
          <th className="text-right">In its {noun}s</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ pipeline, phrase, plans, scanned }) => (
          <tr key={pipeline + phrase}>
            <td>“{phrase}”</td>
            <td>{pipeline}</td>
            <td className="text-right">
              {plans} of {scanned}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

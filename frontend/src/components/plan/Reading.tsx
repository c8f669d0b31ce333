import type { Schemas } from "@/api/client";
import { plural } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { Section } from "@/components/ui/Page";
import { indexed } from "./page";

/** What a model read in a result so that it could be scored, with the words that each part stands on. */
export function Reading({ title, reading }: { title: string; reading: Schemas["RunReading"] }) {
  const { model, statements } = reading;
  const setAside = statements.filter(({ set_aside }) => set_aside).length;
  return (
    <Section
      title={title}
      lead={`${model} read it as a plan, and code checked each quote. The scores are about this reading. Its call is no part of the run's cost.`}
      actions={setAside > 0 && <Badge tone="warn">{plural(setAside, "statement")} set aside</Badge>}
    >
      {statements.length === 0 && <p>It found no plan in the result.</p>}
      <ul className="@container divide-y empty:hidden">
        {indexed(statements).map(({ index, what, value, quote, set_aside }) => (
          <li key={index} className="gap-4 py-2 @xl:grid @xl:grid-cols-[2fr_3fr]">
            <p className={set_aside ? "text-muted line-through" : undefined}>
              {what} {value && <span className="font-semibold tabular-nums">{value}</span>}
            </p>
            <p className="text-muted">
              <q>{quote}</q> {set_aside && <span className="block text-warn">Set aside. {set_aside}</span>}
            </p>
          </li>
        ))}
      </ul>
    </Section>
  );
}

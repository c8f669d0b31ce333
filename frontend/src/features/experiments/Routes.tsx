import { Link } from "@tanstack/react-router";
import { count } from "@/components/format";
import { Section } from "@/components/ui/Page";
import type { Comparison } from "./queries";
import { Noted, Table } from "./Table";

/** Counts the personas that were routed wrongly by their known facts. */
export function Routes({ routing }: Pick<Comparison, "routing">) {
  if (routing.length === 0) return null;
  const rows = routing.map(({ pipeline, step, personas, wrongly_skipped, wrongly_called, examples }) => ({
    key: `${pipeline} ${step}`,
    name: <Noted note={step}>{pipeline}</Noted>,
    cells: [
      ...[personas, wrongly_skipped, wrongly_called].map(count),
      <span key="examples" className="inline-flex gap-2">
        {examples.map(({ persona, run }) => (
          <Link key={run} to="/runs/$id" params={{ id: run }} className="link">
            {persona}
          </Link>
        ))}
      </span>,
    ],
  }));
  return (
    <Section
      title="Routes, by the personas' known facts"
      lead="Among the personas with a known fact that the step's rules read. A route is wrong if the rules would have chosen the other one, given those facts."
    >
      <Table
        label="Wrong routes"
        columns={["Pipeline", "Personas", "Wrongly skipped", "Wrongly called", "Such as"]}
        rows={rows}
      />
    </Section>
  );
}

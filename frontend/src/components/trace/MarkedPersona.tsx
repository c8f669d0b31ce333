import clsx from "clsx";
import type { Run } from "@/api/runs";
import { marksIn } from "./evidence";

export const markStyle = (decisive: boolean) =>
  clsx(
    "rounded-xs box-decoration-clone text-ink underline underline-offset-3",
    decisive ? "bg-accent/20 decoration-accent decoration-2" : "bg-sunken decoration-muted decoration-dotted",
  );

/** The persona's text, with the words that its run's rules read marked. */
export function MarkedPersona({ run }: { run: Run }) {
  const { text } = run.persona;
  const marks = marksIn(run);
  const cuts = [...new Set([0, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return cuts.map((cut, i) => {
    const words = text.slice(cut, cuts[i + 1]);
    const here = marks.filter(({ start, end }) => start <= cut && cut < end);
    if (here.length === 0) return words;
    const facts = [...new Set(here.map(({ fact }) => fact))].join(", ");
    return (
      <mark key={cut} title={facts} className={markStyle(here.some(({ decisive }) => decisive))}>
        {words}
      </mark>
    );
  });
}

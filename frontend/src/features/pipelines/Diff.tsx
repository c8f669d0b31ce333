import clsx from "clsx";
import { structuredPatch } from "diff";

/** The lines that differ between two texts, with a few around them. */
export function Diff({ from, to }: { from: string; to: string }) {
  const hunks = structuredPatch("", "", from, to, "", "", { context: 2, timeout: 1000 })?.hunks;
  if (!hunks) return <p className="text-muted">The two differ in too many lines to show.</p>;
  if (hunks.length === 0) return <p className="text-muted">The two are the same.</p>;
  const lines = hunks.flatMap(({ newStart, lines }) => [
    `@Line ${newStart}`,
    ...lines.filter((line) => line[0] !== "\\"),
  ]);
  const looks: Record<string, string> = {
    "+": "bg-accent-soft",
    "-": "bg-danger-soft",
    "@": "bg-sunken font-sans text-muted",
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <pre tabIndex={0} className="max-h-[45vh] overflow-auto rounded-lg border leading-relaxed whitespace-pre-wrap">
      {lines.map((line, i) => (
        <div key={i} className={clsx("px-3", looks[line.charAt(0)])}>
          {line[0] === "@" ? line.slice(1) : `${line[0]} ${line.slice(1)}`}
        </div>
      ))}
    </pre>
  );
}

import clsx from "clsx";
import { useState } from "react";
import type { Run } from "@/api/runs";
import { MarkedPersona } from "@/components/trace/MarkedPersona";
import { useSize } from "@/components/useSize";

const twoLines = 50;

/** The persona's words, folded to two lines. */
export function PersonaQuote({ run }: { run: Run }) {
  const [ref, { height }] = useSize();
  const [whole, setWhole] = useState(false);
  return (
    <div className="relative border-b px-5 py-3">
      <blockquote className={clsx("overflow-hidden", !whole && "max-h-[2lh]")}>
        <p ref={ref} className="whitespace-pre-line text-muted">
          <MarkedPersona run={run} />
        </p>
      </blockquote>
      {height > twoLines && (
        <div className={clsx(!whole && "absolute right-5 bottom-3 bg-linear-to-l from-surface from-60% pl-14")}>
          <button type="button" aria-expanded={whole} className="link" onClick={() => setWhole(!whole)}>
            {whole ? "Fold" : "Read all"}
          </button>
        </div>
      )}
    </div>
  );
}

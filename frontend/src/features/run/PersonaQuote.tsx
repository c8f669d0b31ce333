import clsx from "clsx";
import { useState } from "react";
import { useSize } from "@/components/useSize";

const twoLines = 50;

/** The persona's words, folded to two lines. */
export function PersonaQuote({ text }: { text: string }) {
  const [ref, { height }] = useSize();
  const [whole, setWhole] = useState(false);
  return (
    <div className="flex items-start gap-4 border-b px-5 py-3">
      <blockquote className={clsx("grow overflow-hidden", !whole && "max-h-[2lh]")}>
        <p ref={ref} className="whitespace-pre-line text-muted">
          {text}
        </p>
      </blockquote>
      {height > twoLines && (
        <button type="button" aria-expanded={whole} className="link shrink-0" onClick={() => setWhole(!whole)}>
          {whole ? "Fold" : "Read all"}
        </button>
      )}
    </div>
  );
}

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

type Props = { summary: ReactNode; startOpen?: boolean; className?: string; children: ReactNode };

/** Renders its content only while open, so that a long trace costs nothing until it is read. */
export function Disclosure({ summary, startOpen = false, className, children }: Props) {
  const [open, setOpen] = useState(startOpen);
  return (
    <div className={className}>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="group flex w-full items-start gap-2 rounded-md py-1 text-left"
      >
        <ChevronRight className={clsx("mt-[3px] text-muted group-hover:text-ink", open && "rotate-90")} />
        <span className="grow">{summary}</span>
      </button>
      {open && <div className="pt-2 pb-1 pl-3 sm:pl-6">{children}</div>}
    </div>
  );
}

import clsx from "clsx";
import type { ReactNode } from "react";
import { unknown } from "@/components/format";

/** A row of named figures. */
export function Figures({ className, children }: { className?: string; children: ReactNode }) {
  return <dl className={clsx("flex flex-wrap gap-x-5 xl:gap-x-10 gap-y-3", className)}>{children}</dl>;
}

type Props = { label: string; note?: ReactNode; large?: boolean; children: ReactNode };

export function Figure({ label, note, large, children }: Props) {
  return (
    <div>
      <dt className="text-xs text-muted">{label}</dt>
      <dd
        className={clsx(
          large && "mt-0.5 text-xl tracking-tight tabular-nums",
          children === unknown ? "text-muted" : "font-semibold",
        )}
      >
        {children}
      </dd>
      {note && <dd className="text-xs text-muted">{note}</dd>}
    </div>
  );
}

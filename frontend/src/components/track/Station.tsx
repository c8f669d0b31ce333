import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { Span } from "@/api/runs";
import { statuses } from "@/components/Status";

const looks: Record<Span["status"], string> = {
  succeeded: "border-accent bg-accent text-on-accent",
  running: "border-accent bg-surface text-accent ring-4 ring-accent/20",
  failed: "border-danger bg-danger text-surface",
  waiting: "border-warn bg-warn-soft text-warn",
  stopped: "border-warn bg-warn-soft text-warn",
  skipped: "border-dashed border-line-strong bg-surface text-muted",
  not_reached: "border-line-strong bg-surface text-muted",
};

type Props = {
  status: Span["status"];
  small?: boolean;
  /** What kind of step it is, shown until a run reaches it. */
  mark?: LucideIcon;
};

/** A step's circle on a track. The caller writes the status beside it, so that colour is never the only sign. */
export function Station({ status, small, mark }: Props) {
  const Icon = status === "not_reached" ? mark : status === "running" ? LoaderCircle : statuses[status].icon;
  return (
    <span
      className={clsx(
        "grid shrink-0 place-items-center rounded-full border-2",
        small ? "size-5" : "size-7",
        looks[status],
      )}
    >
      {Icon && (
        <Icon
          strokeWidth={Icon === mark ? 2.25 : 3}
          className={clsx(small ? "size-2.5" : "size-3.5", status === "running" && "motion-safe:animate-spin")}
        />
      )}
    </span>
  );
}

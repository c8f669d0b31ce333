import { Check, CircleSlash, Ellipsis, Hand, type LucideIcon, Minus, Pause, Redo2, Unplug, X } from "lucide-react";
import { useIsAnswering } from "@/api/answering";
import type { Run, Span } from "@/api/runs";
import { Badge, type Tone } from "./ui/Badge";

type Status = Run["status"] | Span["status"];

/** The label, colour and icon of each status of a run or a step. */
export const statuses: Record<Status, { label: string; tone: Tone; icon: LucideIcon }> = {
  running: { label: "Running", tone: "accent", icon: Ellipsis },
  succeeded: { label: "Succeeded", tone: "accent", icon: Check },
  waiting: { label: "Waiting", tone: "warn", icon: Hand },
  paused: { label: "Paused", tone: "warn", icon: Pause },
  stopped: { label: "Stopped", tone: "warn", icon: Pause },
  interrupted: { label: "Interrupted", tone: "warn", icon: Unplug },
  failed: { label: "Failed", tone: "danger", icon: X },
  cancelled: { label: "Cancelled", tone: "neutral", icon: CircleSlash },
  skipped: { label: "Skipped", tone: "neutral", icon: Redo2 },
  not_reached: { label: "Not reached", tone: "neutral", icon: Minus },
};

export function StatusBadge({ status }: { status: Status }) {
  const isStale = !useIsAnswering() && status === "running";
  const { label, tone, icon } = isStale ? { ...statuses.interrupted, label: "Was running" } : statuses[status];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}

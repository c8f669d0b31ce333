import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type Tone, tones } from "./Badge";

const icons = { neutral: Info, accent: CircleCheck, warn: TriangleAlert, danger: CircleAlert };

type Props = { tone?: Tone; title?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function Notice({ tone = "neutral", title, actions, children }: Props) {
  const Icon = icons[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx("flex flex-wrap items-center gap-3 rounded-xl px-4 py-3", tones[tone])}
    >
      <div className="flex grow basis-64 gap-3">
        <Icon className="mt-[3px]" />
        <div>
          {title && <p className="font-medium">{title}</p>}
          <div className="whitespace-pre-line text-ink">{children}</div>
        </div>
      </div>
      {actions && <div className="flex flex-wrap items-end gap-2 text-ink">{actions}</div>}
    </div>
  );
}

/** Shows an error's message, or nothing if there is no error. */
export function ErrorNotice({ error }: { error: Error | null }) {
  return error && <Notice tone="danger">{error.message}</Notice>;
}

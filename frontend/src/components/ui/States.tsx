import type { UseQueryResult } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { Notice } from "./Notice";

export function Empty({ title, action, children }: { title: string; action?: ReactNode; children?: ReactNode }) {
  return (
    <div className="flex flex-col items-center rounded-xl border border-dashed border-line-strong px-6 py-14 text-center">
      <svg aria-hidden viewBox="0 0 120 44" className="mb-4 w-28 fill-none stroke-line-strong" strokeLinecap="round">
        <path d="M4 34h104M20 34c36 0 30-24 66-24h22" strokeWidth="2.5" strokeDasharray="1 6" />
        <circle cx="112" cy="10" r="5" strokeWidth="2" className="fill-canvas" />
        <circle cx="112" cy="34" r="5" strokeWidth="2" className="fill-canvas" />
        <circle cx="8" cy="34" r="6" className="fill-accent stroke-none" />
      </svg>
      <p className="text-base font-semibold">{title}</p>
      <p className="mt-1 max-w-md text-muted">{children}</p>
      {action && <div className="mt-5">{action}</div>}
    </div>
  );
}

export function Loading() {
  return (
    <div role="status" className="flex flex-col gap-3 py-2 motion-safe:animate-pulse">
      <span className="sr-only">Loading</span>
      <div className="h-5 w-2/5 rounded-md bg-sunken" />
      <div className="h-4 w-3/5 rounded-md bg-sunken" />
      <div className="h-28 rounded-xl bg-sunken" />
    </div>
  );
}

export function Failed({ error, retry }: { error: Error; retry: () => void }) {
  const again = (
    <Button icon={RotateCw} onClick={retry}>
      Try again
    </Button>
  );
  return (
    <Notice tone="danger" title="This could not be shown" actions={again}>
      {error.message}
    </Notice>
  );
}

type LoadedProps<T> = {
  query: Pick<UseQueryResult<T>, "data" | "error"> & { refetch: () => unknown };
  children: (data: T) => ReactNode;
};

/** Renders a query's data, or else a loading or an error state. */
export function Loaded<T>({ query, children }: LoadedProps<T>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failed error={query.error} retry={query.refetch} /> : <Loading />;
}

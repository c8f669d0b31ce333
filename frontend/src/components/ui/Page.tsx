import clsx from "clsx";
import { type ReactNode, useEffect } from "react";

declare global {
  interface Window {
    /** Wails adds this to the pages of the desktop window. A browser has none. */
    runtime?: { WindowSetTitle: (title: string) => void };
  }
}

type PageProps = {
  /** The screen's name, for the title bar. */
  name: string;
  /** The screen's main result, in one sentence. */
  headline: ReactNode;
  lead?: ReactNode;
  above?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
};

export function Page({ name, headline, lead, above, actions, children }: PageProps) {
  const title = `${name} · Turnout`;
  // A browser shows the title element by itself, but the desktop window has to be told.
  useEffect(() => window.runtime?.WindowSetTitle(title), [title]);
  return (
    <div className="flex flex-col gap-6 print:block">
      <title>{title}</title>
      <header className="print:hidden">
        <div className="mb-2 flex min-h-9 flex-wrap items-center justify-between gap-x-4 gap-y-2">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted">{above ?? name}</div>
          <div className="flex flex-wrap gap-2">{actions}</div>
        </div>
        <h1 className="text-2xl font-semibold tracking-tight text-balance md:text-[1.75rem]/tight">{headline}</h1>
        {lead && <p className="mt-2 max-w-3xl text-[0.9375rem] text-muted">{lead}</p>}
      </header>
      {children}
    </div>
  );
}

type SectionProps = {
  title: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
};

/** A titled card. */
export function Section({ title, lead, actions, className, children }: SectionProps) {
  return (
    <section className={clsx("card flex break-inside-avoid flex-col gap-4 p-5", className)}>
      <header className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <div className="grow basis-64">
          <h2 className="text-base font-semibold">{title}</h2>
          {lead && <p className="mt-0.5 text-muted">{lead}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

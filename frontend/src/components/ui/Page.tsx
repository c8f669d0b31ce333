import clsx from "clsx";
import type { ReactNode } from "react";

type PageProps = {
  /** The screen's name, for the title bar. */
  name: string;
  /** The screen's answer, in a sentence. */
  headline: ReactNode;
  lead?: ReactNode;
  above?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
};

export function Page({ name, headline, lead, above, actions, children }: PageProps) {
  return (
    <div className="flex flex-col gap-6 print:block">
      <title>{`${name} · Turnout`}</title>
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

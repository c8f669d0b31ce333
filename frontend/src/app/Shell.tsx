import { useQuery } from "@tanstack/react-query";
import { Link, linkOptions, Outlet } from "@tanstack/react-router";
import clsx from "clsx";
import { ClipboardList, FlaskConical, List, Settings2, Split, Users, Workflow } from "lucide-react";
import { useIsAnswering } from "@/api/answering";
import { appQuery } from "@/api/app";
import { Closing } from "./Closing";
import { NoAnswer } from "./NoAnswer";
import { ResumeOffer } from "./ResumeOffer";
import { StorageTrouble } from "./StorageTrouble";

const screens = linkOptions([
  { to: "/", label: "Plan", icon: Split },
  { to: "/runs", label: "Runs", icon: List },
  { to: "/experiments", label: "Experiments", icon: FlaskConical },
  { to: "/pipelines", label: "Pipelines", icon: Workflow },
  { to: "/personas", label: "Personas", icon: Users },
  { to: "/studies", label: "Studies", icon: ClipboardList },
  { to: "/settings", label: "Settings", icon: Settings2 },
]);

/** The frame around every screen. The navigation is beside the screen, or above it in a narrow window. */
export function Shell() {
  const version = useQuery(appQuery).data?.version;
  const isAnswering = useIsAnswering();
  return (
    <div className={clsx("min-h-screen md:flex print:block", !isAnswering && "**:animate-none!")}>
      <header className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-2 border-b px-4 py-2 md:sticky md:top-0 md:h-screen md:w-44 md:flex-col md:flex-nowrap md:items-stretch md:border-r md:border-b-0 md:px-3 md:py-6 print:hidden">
        <p className="flex items-center gap-2 text-base font-semibold tracking-tight md:mb-4 md:h-9 md:px-2">
          <img src="./icon.svg" alt="" className="size-6" />
          Turnout
        </p>
        <nav aria-label="Screens" className="flex flex-wrap gap-0.5 md:flex-col">
          {screens.map(({ to, label, icon: Icon }) => (
            <Link
              key={to}
              to={to}
              className="flex items-center gap-2.5 rounded-lg px-3 py-1.5 font-medium text-muted hover:bg-sunken hover:text-ink aria-[current]:bg-accent-soft aria-[current]:text-accent"
            >
              <Icon className="max-md:hidden" />
              {label}
            </Link>
          ))}
        </nav>
        <p className="mt-auto truncate px-3 text-xs text-muted max-md:hidden">{version && `Version ${version}`}</p>
      </header>
      <main className="mx-auto w-full max-w-[72rem] px-4 pt-4 pb-16 md:px-8 md:pt-6 print:p-0">
        {!isAnswering && <NoAnswer />}
        <div className="mb-4 flex flex-col gap-2 empty:hidden print:hidden">
          <StorageTrouble />
          <ResumeOffer />
        </div>
        <Outlet />
      </main>
      <Closing />
    </div>
  );
}

import { type ReactNode, useRef, useState } from "react";
import { SheetView } from "./SheetView";
import type { Page, Section } from "./server";

type Props = { page: Page; fieldsAbout: (plan: number) => ReactNode };

const nounOf = (page: Page) => (page.general ? "Answer" : "Plan");

function nameOf(page: Page, at: number) {
  return page.plans?.length === 1 ? `The ${nounOf(page).toLowerCase()}` : `${nounOf(page)} ${"AB"[at]}`;
}

/** Shows each plan in full, with its questions under it. */
export function WholePlans({ page, fieldsAbout }: Props) {
  return (
    <div className="plans">
      {page.plans?.map((sheet, at) => (
        <section key={at} aria-label={nameOf(page, at)} className="plan">
          <SheetView name={nameOf(page, at)} sheet={sheet ?? []} />
          <div className="fields">{fieldsAbout(at + 1)}</div>
        </section>
      ))}
    </div>
  );
}

/** Shows two plans in short with nothing between them, and then their questions. */
export function ShortPlans({ page, fieldsAbout }: Props) {
  const plans = useRef<HTMLDivElement>(null);
  const names = [nameOf(page, 0), nameOf(page, 1)] as const;
  const goTo = (at: number) => {
    const questions = plans.current?.parentElement?.querySelector(".fields")?.closest(".page > *");
    (plans.current?.children[at] ?? questions)?.scrollIntoView();
  };
  return (
    <>
      <nav aria-label="On this page" className="jumps">
        {[...names, "Questions"].map((name, at) => (
          <button key={name} type="button" onClick={() => goTo(at)}>
            {name}
          </button>
        ))}
      </nav>
      <div ref={plans} className="plans">
        {names.map((name, at) => (
          <ShortPlan key={name} name={name} short={page.short?.[at] ?? []} whole={page.plans?.[at] ?? []} />
        ))}
      </div>
      {page.fields?.some((field) => field.plan) && (
        <div className="plans">
          {names.map((name, at) => (
            <section key={name} aria-label={`About ${name}`} className="plan">
              <div className="fields">
                <h2>About {name}</h2>
                {fieldsAbout(at + 1)}
              </div>
            </section>
          ))}
        </div>
      )}
    </>
  );
}

function ShortPlan({ name, short, whole }: { name: string; short: Section[]; whole: Section[] }) {
  const [open, setOpen] = useState(false);
  const card = useRef<HTMLElement>(null);
  const toggle = () => {
    setOpen(!open);
    card.current?.scrollIntoView();
  };
  return (
    <section ref={card} aria-label={name} className="plan">
      <SheetView name={name} sheet={open ? whole : short} />
      {JSON.stringify(short) !== JSON.stringify(whole) && (
        <button type="button" className="more" aria-expanded={open} onClick={toggle}>
          {open ? `Show ${name} in short` : `Read all of ${name}`}
        </button>
      )}
    </section>
  );
}

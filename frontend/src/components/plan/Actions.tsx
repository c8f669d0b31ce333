import { Place } from "./Findings";
import { indexed, type Plan } from "./page";

const titles = [
  "No action is named",
  "The next thing to do",
  "The next two things to do",
  "The next three things to do",
];

export function Actions({ plan }: { plan: Plan }) {
  const actions = indexed(plan.actions);
  const [next, later] = [actions.slice(0, 3), actions.slice(3)];
  return (
    <section className="flex flex-col gap-3">
      <h2 className="px-1 text-base font-semibold tracking-tight">{titles[next.length]}</h2>
      <Place at="/actions" />
      <ol className="grid gap-3 @xl:auto-cols-fr @xl:grid-flow-col">
        {next.map(({ index, title, detail }) => (
          <li key={index} className="card flex break-inside-avoid flex-col gap-1.5 p-5">
            <span
              aria-hidden
              className="mb-1.5 grid size-7 place-items-center rounded-full bg-accent-soft font-semibold text-accent"
            >
              {index + 1}
            </span>
            <h3 className="text-[0.9375rem]/snug font-semibold">{title}</h3>
            <p className="text-muted">{detail}</p>
            <Place at={`/actions/${index}`} />
          </li>
        ))}
      </ol>
      {later.length > 0 && (
        <ol aria-label="After that" start={4} className="card divide-y px-5">
          {later.map(({ index, title, detail }) => (
            <li key={index} className="flex break-inside-avoid gap-3 py-2.5">
              <span aria-hidden className="w-4 shrink-0 font-semibold text-muted">
                {index + 1}
              </span>
              <div className="grow space-y-1.5">
                <p className="text-muted">
                  <span className="mr-2 font-medium text-ink">{title}</span> {detail}
                </p>
                <Place at={`/actions/${index}`} />
              </div>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}

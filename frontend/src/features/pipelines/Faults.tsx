import clsx from "clsx";
import { CircleAlert, TriangleAlert } from "lucide-react";
import type { Problem } from "./queries";

const maxShown = 20;

const looks = {
  Faults: { Mark: CircleAlert, box: "bg-danger-soft", mark: "text-danger" },
  Warnings: { Mark: TriangleAlert, box: "bg-warn-soft", mark: "text-warn" },
};

type Props = { kind?: keyof typeof looks; problems: Problem[]; onOpen?: (problem: Problem) => void };

/** Lists faults or warnings with their files and lines. Given `onOpen`, each place is a link. */
export function Faults({ kind = "Faults", problems, onOpen }: Props) {
  if (problems.length === 0) return null;
  const { Mark, box, mark } = looks[kind];
  return (
    <ul aria-label={kind} className={clsx("flex flex-col gap-1 rounded-lg px-3 py-2 text-xs/5", box)}>
      {problems.slice(0, maxShown).map((problem) => {
        const place = `${problem.file}:${problem.line}`;
        return (
          <li key={`${place}:${problem.column} ${problem.message}`} className="flex gap-2">
            <Mark className={clsx("mt-0.5", mark)} />
            <span>
              {onOpen ? (
                <button type="button" className="link" onClick={() => onOpen(problem)}>
                  {place}
                </button>
              ) : (
                <span className="text-muted">{place}</span>
              )}{" "}
              {problem.message}
            </span>
          </li>
        );
      })}
      {problems.length > maxShown && <li>And {problems.length - maxShown} more.</li>}
    </ul>
  );
}

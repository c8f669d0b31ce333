import { CircleAlert } from "lucide-react";
import type { Problem } from "./queries";

const maxShown = 20;

/** Lists faults with their files and lines. Given `onOpen`, each place is a link. */
export function Faults({ problems, onOpen }: { problems: Problem[]; onOpen?: (problem: Problem) => void }) {
  if (problems.length === 0) return null;
  return (
    <ul aria-label="Faults" className="flex flex-col gap-1 rounded-lg bg-danger-soft px-3 py-2 text-xs/5">
      {problems.slice(0, maxShown).map((problem) => {
        const place = `${problem.file}:${problem.line}`;
        return (
          <li key={`${place}:${problem.column} ${problem.message}`} className="flex gap-2">
            <CircleAlert className="mt-0.5 text-danger" />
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

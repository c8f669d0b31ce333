import { unknown, words } from "@/components/format";
import { prettyJson, Verbatim } from "./Verbatim";

// Deeper values are shown as JSON, because their indentation would leave no room for the text.
const deepest = 4;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Any JSON value, laid out for reading. */
export function Value({ value, depth = 0 }: { value: unknown; depth?: number }) {
  if (value == null) return <span className="text-muted">{unknown}</span>;
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return <span className="whitespace-pre-wrap">{String(value)}</span>;

  const entries = Object.entries(value);
  if (entries.length === 0) return <span className="text-muted">none</span>;
  if (depth >= deepest) return <Verbatim label="JSON">{prettyJson(value)}</Verbatim>;
  if (Array.isArray(value)) {
    return (
      <ol className="flex flex-col gap-2">
        {entries.map(([place, item]) => (
          <li key={place} className="border-l-2 pl-3">
            <Value value={item} depth={depth + 1} />
          </li>
        ))}
      </ol>
    );
  }
  return (
    <dl className="@container flex flex-col gap-1">
      {entries.map(([name, member]) => (
        <div key={name} className="gap-4 @sm:grid @sm:grid-cols-[minmax(7rem,22%)_1fr]">
          <dt className="text-muted">{words(name)}</dt>
          <dd>
            <Value value={member} depth={depth + 1} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

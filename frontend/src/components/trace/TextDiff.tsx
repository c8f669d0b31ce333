import { diffLines, diffWordsWithSpace } from "diff";
import { useMemo } from "react";

// The characters of unchanged text that are kept on each side of a change.
const context = 120;
const diffOptions = { timeout: 300 };

type Props = { label: string; from: string; to: string; whole?: boolean };

/** Shows the difference between two texts. Removed text is struck out, and added text is underlined. */
export function TextDiff({ label, from, to, whole }: Props) {
  const parts = useMemo(() => changes(from, to), [from, to]);
  return (
    <figure>
      <figcaption className="mb-1 text-xs font-medium text-muted">{label}</figcaption>
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
        tabIndex={0}
        className="max-h-80 overflow-auto rounded-lg border p-3 leading-relaxed whitespace-pre-wrap"
      >
        {Array.from(parts.entries(), ([place, { added, removed, value }]) => {
          if (added || removed) {
            const Tag = added ? "ins" : "del";
            return (
              <Tag key={place} className={added ? "bg-accent-soft text-accent" : "bg-danger-soft text-danger"}>
                {value}
              </Tag>
            );
          }
          if (whole || value.length < 3 * context) return value;
          const [before, after] = [place > 0, place < parts.length - 1];
          return `${before ? value.slice(0, context) : ""} […] ${after ? value.slice(-context) : ""}`;
        })}
      </pre>
    </figure>
  );
}

/**
 * Compares by line, and then by word within each changed block.
 * If less than half of a block stays the same, it is shown as replaced whole, which is easier to read.
 */
function changes(from: string, to: string) {
  const part = (value: string, added: boolean) => ({ value, added, removed: !added });
  const lines = diffLines(from, to, diffOptions) ?? [part(from, false), part(to, true)];
  return lines.flatMap((block, i) => {
    const [previous, next] = [lines[i - 1], lines[i + 1]];
    if (block.removed && next?.added) return [];
    if (!block.added || !previous?.removed) return block;
    const words = diffWordsWithSpace(previous.value, block.value, diffOptions) ?? [];
    const kept = words.reduce((sum, { added, removed, value }) => sum + (added || removed ? 0 : value.length), 0);
    return 2 * kept > Math.min(previous.value.length, block.value.length) ? words : [previous, block];
  });
}

/** Text exactly as it was sent or received. */
export function Verbatim({ label, children }: { label: string; children: string }) {
  return (
    <figure>
      <figcaption className="mb-1 text-xs font-medium text-muted">{label}</figcaption>
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
        tabIndex={0}
        className="max-h-[28rem] overflow-auto rounded-lg bg-sunken p-3 leading-relaxed whitespace-pre-wrap"
      >
        {children}
      </pre>
    </figure>
  );
}

export const prettyJson = (value: unknown) => JSON.stringify(value, null, 2);

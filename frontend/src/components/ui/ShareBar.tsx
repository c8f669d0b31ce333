import clsx from "clsx";

type Props = { parts: { name: string; size: number; color: string }[]; className: string };

/** Draws parts of a whole as one bar. Screen readers skip it, so write the figures beside it. */
export function ShareBar({ parts, className }: Props) {
  return (
    <div aria-hidden className={clsx("flex gap-0.5 overflow-hidden rounded-md", className)}>
      {parts.map(({ name, size, color }) => (
        <div key={name} title={name} style={{ flex: `${size * 1000} 0 0`, background: color }} />
      ))}
    </div>
  );
}

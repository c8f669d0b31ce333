import type { ReactNode } from "react";

type Props = { parts: { name: string; size: number; color: string }[]; children: ReactNode };

const gap = 0.005;

/** Draws shares as a ring around its children. If the shares add up to less than 1, the ring has a gap. */
export function Ring({ parts, children }: Props) {
  const before = (index: number) => parts.slice(0, index).reduce((sum, { size }) => sum + size, 0);
  const whole = Math.max(1, before(parts.length));
  return (
    <div className="relative grid size-44 shrink-0 place-content-center text-center">
      <svg aria-hidden viewBox="0 0 100 100" className="absolute inset-0 -rotate-90 fill-none" strokeWidth={11}>
        {parts.map(({ name, size, color }, index) => (
          <circle
            key={name}
            cx={50}
            cy={50}
            r={44}
            stroke={color}
            pathLength={100}
            strokeDasharray={`${100 * Math.max(0, size / whole - gap)} 100`}
            transform={`rotate(${(360 * before(index)) / whole} 50 50)`}
          />
        ))}
      </svg>
      {children}
    </div>
  );
}

import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";

export type Tab = { id: string; label: ReactNode; content: ReactNode };

export const tabStyle =
  "-mb-px border-b-2 border-transparent py-2 font-medium text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink";

type Props = { label: string; tabs: Tab[]; current: string | undefined; onChange: (id: string) => void };

/** Shows the current tab, or the first where there is no such tab. */
export function Tabs({ label, tabs, current, onChange }: Props) {
  const shown = tabs.find((tab) => tab.id === current) ?? tabs[0];
  return (
    <Radix.Root value={shown?.id} onValueChange={onChange}>
      <Radix.List aria-label={label} className="mb-6 flex flex-wrap gap-x-6 border-b print:hidden">
        {tabs.map((tab) => (
          <Radix.Trigger key={tab.id} value={tab.id} className={tabStyle}>
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.id} value={tab.id} className="rounded-xl">
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}

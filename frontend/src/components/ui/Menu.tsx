import { Square, SquareCheck } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useState } from "react";
import { isFocusLost } from "./focus";

type Props = { trigger: ReactElement<ComponentProps<"button">>; align?: "start" | "end"; children: ReactNode };

export function Menu({ trigger, align = "end", defaultOpen, children }: Props & { defaultOpen?: boolean }) {
  return (
    <DropdownMenu.Root modal={false} defaultOpen={defaultOpen}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        onCloseAutoFocus={(event) => isFocusLost() || event.preventDefault()}
        align={align}
        sideOffset={6}
        className="card z-30 min-w-48 p-1 shadow-float!"
      >
        {children}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

/**
 * A menu for a row of a list.
 * It renders only its button until that is pressed, because a real menu in each row doubles the time that the list
 * takes to draw.
 */
export function RowMenu(props: Props) {
  const [pressed, setPressed] = useState(false);
  if (pressed) return <Menu {...props} defaultOpen />;
  return cloneElement(props.trigger, {
    "aria-haspopup": "menu",
    "aria-expanded": false,
    onClick: () => setPressed(true),
    onKeyDown: (event) => {
      if (event.key !== "ArrowDown") return;
      event.preventDefault();
      setPressed(true);
    },
  });
}

const itemStyle =
  "cursor-pointer rounded-lg px-3 py-1.5 outline-none data-highlighted:bg-accent-soft data-highlighted:text-accent";

export function MenuItem({ onSelect, children }: { onSelect: () => void; children: ReactNode }) {
  return (
    <DropdownMenu.Item onSelect={onSelect} className={itemStyle}>
      {children}
    </DropdownMenu.Item>
  );
}

type CheckboxProps = { checked: boolean; onChange: (checked: boolean) => void; children: ReactNode };

/** An option for the menu's other items. The menu stays open when it is toggled. */
export function MenuCheckbox({ checked, onChange, children }: CheckboxProps) {
  const Mark = checked ? SquareCheck : Square;
  return (
    <DropdownMenu.CheckboxItem
      checked={checked}
      onCheckedChange={onChange}
      onSelect={(event) => event.preventDefault()}
      className={`${itemStyle} flex items-start gap-2`}
    >
      <Mark className="mt-1 shrink-0" />
      <span>{children}</span>
    </DropdownMenu.CheckboxItem>
  );
}

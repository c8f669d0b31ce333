import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const looks = {
  primary: "bg-accent text-on-accent hover:bg-accent/90",
  plain: "border border-line-strong/70 bg-surface shadow-card hover:bg-sunken",
  quiet: "text-muted hover:bg-sunken hover:text-ink",
  danger: "bg-danger text-surface hover:bg-danger/90",
};

type Look = keyof typeof looks;

/** A button's classes, for a link that should look like one. */
export const buttonStyle = (look: Look = "plain") =>
  clsx(
    "inline-flex h-9 shrink-0 items-center justify-center gap-2 rounded-lg px-3 font-medium whitespace-nowrap",
    "disabled:pointer-events-none disabled:opacity-50 print:hidden",
    looks[look],
  );

type Props = ComponentProps<"button"> & { look?: Look; icon?: LucideIcon; busy?: boolean };

/**
 * Give `busy` to a button that starts work. While that is true it ignores presses but is not disabled, so that it
 * keeps the focus.
 */
export function Button({ look, icon: Icon, busy, className, children, onClick, ...rest }: Props) {
  return (
    <button
      type="button"
      aria-busy={busy}
      className={clsx(buttonStyle(look), className)}
      onClick={(event) => (busy ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {busy ? <LoaderCircle className="motion-safe:animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

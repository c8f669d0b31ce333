import { Copy } from "lucide-react";
import { useRef } from "react";
import { Button } from "@/components/ui/Button";
import { Field, Textarea } from "@/components/ui/Field";
import { useToast } from "@/components/ui/Toast";

type Props = { label: string; hint?: string; value: string; rows?: number; className?: string };

/** A text to paste into another program. */
export function CopyField({ label, hint, value, rows = 1, className }: Props) {
  const text = useRef<HTMLTextAreaElement>(null);
  const toast = useToast();
  const copy = () => {
    text.current?.select();
    // navigator.clipboard needs a secure origin, which the desktop window's pages may lack.
    toast({ text: document.execCommand("copy") ? "Copied." : "The text is selected. Copy it with the keyboard." });
  };
  return (
    <Field label={label} hint={hint} className={className}>
      <div className="flex items-start gap-1">
        <Textarea ref={text} readOnly rows={rows} value={value} className="resize-none" />
        <Button look="quiet" icon={Copy} title={`Copy: ${label}`} disabled={!value} onClick={copy} />
      </div>
    </Field>
  );
}

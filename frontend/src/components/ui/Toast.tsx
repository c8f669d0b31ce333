import { X } from "lucide-react";
import { Toast as Radix } from "radix-ui";
import { createContext, type ReactNode, use, useState } from "react";

type Message = { text: string; failed?: boolean };

const Announce = createContext<(message: Message) => void>(() => {});

/** Returns a function that shows a short message, for an action whose result has no other place on the screen. */
export const useToast = () => use(Announce);

export function Toasts({ children }: { children: ReactNode }) {
  const [message, setMessage] = useState<Message>();
  return (
    <Radix.Provider>
      <Announce value={setMessage}>{children}</Announce>
      {message && (
        <Radix.Root
          key={message.text}
          duration={message.failed ? Number.POSITIVE_INFINITY : 6000}
          onOpenChange={() => setMessage(undefined)}
          className="card flex items-start gap-3 px-4 py-3 shadow-float!"
        >
          <Radix.Description className={message.failed ? "text-danger" : undefined}>{message.text}</Radix.Description>
          <Radix.Close aria-label="Dismiss" className="rounded p-1 text-muted">
            <X />
          </Radix.Close>
        </Radix.Root>
      )}
      <Radix.Viewport className="fixed right-4 bottom-4 z-50 ml-4 max-w-md print:hidden" />
    </Radix.Provider>
  );
}

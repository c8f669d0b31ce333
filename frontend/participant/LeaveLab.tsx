import { useState } from "react";
import { PromptDialog } from "./PromptDialog";
import { send } from "./server";

export function LeaveLab({ onClose }: { onClose: () => void }) {
  const [refusal, setRefusal] = useState<string>();
  // If another tab has ended the session, this route no longer exists. So a failed request reloads the page too.
  const reload = () => location.reload();
  const leave = (form: FormData) =>
    send("lab/leave", { pin: form.get("pin") }, reload).then(reload, (error: Error) => setRefusal(error.message));
  return (
    <PromptDialog title="End the lab session" verb="End session" onSubmit={leave} onClose={onClose}>
      <label className="written">
        PIN
        <input name="pin" type="password" inputMode="numeric" autoComplete="one-time-code" required />
      </label>
      <p role="alert" className="trouble">
        {refusal}
      </p>
    </PromptDialog>
  );
}

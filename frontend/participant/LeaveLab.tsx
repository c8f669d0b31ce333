import { useState } from "react";
import { Ask } from "./Ask";
import { send } from "./server";

export function LeaveLab({ onClose }: { onClose: () => void }) {
  const [refusal, setRefusal] = useState<string>();
  // The session may have been ended from another tab, and then nothing answers here.
  const reload = () => location.reload();
  const leave = (form: FormData) =>
    send("lab/leave", { pin: form.get("pin") }, reload).then(reload, (error: Error) => setRefusal(error.message));
  return (
    <Ask title="End the lab session" verb="End session" onSubmit={leave} onClose={onClose}>
      <label className="written">
        PIN
        <input name="pin" type="password" inputMode="numeric" autoComplete="one-time-code" required />
      </label>
      <p role="alert" className="trouble">
        {refusal}
      </p>
    </Ask>
  );
}

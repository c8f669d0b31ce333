import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "@fontsource-variable/inter/wght.css";
import { Session } from "./Session";
import "./document.css";

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Session />
  </StrictMode>,
);

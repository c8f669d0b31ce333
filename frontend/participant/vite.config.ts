import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// The participants' pages are built apart, so that they can share no chunk with the researcher's.
export default defineConfig({
  root: import.meta.dirname,
  base: "./",
  plugins: [react()],
  build: { outDir: "../dist/participant", emptyOutDir: true, assetsInlineLimit: 0 },
});

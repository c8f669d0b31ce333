import { api } from "@/api/client";
import type { paths } from "@/api/schema";
import { useSave } from "./useSave";

export type ExportQuery = NonNullable<paths["/api/export"]["get"]["parameters"]["query"]>;

const querySerializer = { array: { style: "form", explode: false } } as const;

/** Saves an export of runs or experiments. */
export const useExport = () =>
  useSave((query: ExportQuery) => ({
    throughDialog: () => api.POST("/api/export", { params: { query }, querySerializer }),
    asDownload: () => api.GET("/api/export", { params: { query }, querySerializer, parseAs: "blob" }),
  }));

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, ask } from "@/api/client";
import type { Selection } from "@/api/personas";

const mostTicks = 1000;

/**
 * The personas that are ticked in a list, on any of its pages.
 * One that leaves the list, as when it loses the tag that the list is filtered by, is no longer ticked.
 */
export function useTicks(list: Selection) {
  const [ticked, setTicked] = useState<number[] | "all">([]);
  const asked = ticked === "all" ? [] : ticked;
  const gone = useQuery({
    queryKey: ["ticked personas", list, asked],
    queryFn: async () => {
      if (asked.length === 0) return [];
      const query = { ...list, keys: asked, limit: mostTicks };
      const { personas } = await ask(api.GET("/api/personas", { params: { query } }));
      return asked.filter((key) => !personas.some((member) => member.key === key));
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return [ticked === "all" ? ticked : ticked.filter((key) => !gone.data?.includes(key)), setTicked] as const;
}

import { useNavigate, useSearch } from "@tanstack/react-router";

const from = "/experiments/$id";

/** Keeps a choice in the address, so that coming back from a case finds it again. */
export function useChoose() {
  const search = useSearch({ from });
  const navigate = useNavigate({ from });
  return (choice: typeof search) => navigate({ search: { ...search, ...choice }, replace: true, resetScroll: false });
}

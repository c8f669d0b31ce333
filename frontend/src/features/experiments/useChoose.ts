import { useNavigate, useSearch } from "@tanstack/react-router";

const from = "/experiments/$id";

/** Returns a function that stores a choice in the address, so that it is still there when the user comes back. */
export function useChoose() {
  const search = useSearch({ from });
  const navigate = useNavigate({ from });
  return (choice: typeof search) => navigate({ search: { ...search, ...choice }, replace: true, resetScroll: false });
}

package finance

// Money writes a whole amount in the household's currency, as its plan does.
func (h *Household) Money(amount float64) string { return h.money(amount) }

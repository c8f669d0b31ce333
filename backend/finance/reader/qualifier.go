package reader

// joinDeductions makes one token of a phrase such as "after rent, insurance and taxes", so that the amount before it
// is not mistaken for rent. It works in place.
func joinDeductions(ts tokens) tokens {
	out := ts[:0]
	for i := 0; i < len(ts); i++ {
		t, last, basis, taxed := ts[i], i, profit, afterTax
		if t.word == "before" {
			basis, taxed = revenue, beforeTax
		}
		for j := i + 1; t.oneOf("after", "net of", "minus", "before") && j < i+12; j++ {
			word, next := ts.at(j), ts.at(j+1)
			startsClause := last > i && (next.is(present|sum) || next.word == ":") && ts.at(j-1).word == ","
			if word.kind == "tax" {
				last, basis = j, taxed
			} else if word.is(deduction|expense|nestEgg) && !startsClause {
				last = j
			} else if !word.is(owner) && !word.oneOf(",", "and", "&", "/", "all", "any", "other", "business") {
				break
			}
		}
		if last > i {
			t.tags, t.end, i = basis, ts[last].end, last
		}
		out = append(out, t)
	}
	return out
}

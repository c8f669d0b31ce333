package reader

import (
	"cmp"

	"turnout/backend/finance"
)

// withPaidDebts adds a debt of unknown balance for each payment that has none.
func (d *document) withPaidDebts(owed []amount) []amount {
	for n, a := range d.amounts {
		if a.role != repay || len(owed) > mostParts {
			continue
		}
		found, _ := d.debtPaidBy(a, owed)
		if found < 0 && d.at(a.noun).is(asset) && !a.says(debt|spend|owe) && len(owed) == 0 {
			d.amounts[n].role = expense // "Car: 300" is only a cost where no debt is named
		} else if found < 0 {
			a.kind, a.vague = d.debtKind(a), true
			owed = append(owed, a)
		}
	}
	return owed
}

// debtPaidBy finds the debt of a payment's kind that comes before it in its sentence, or else the first, or -1.
func (d *document) debtPaidBy(payment amount, owed []amount) (found int, isClear bool) {
	kind, found, count := d.debtKind(payment), -1, 0
	isBeside := func(i int) bool { return d.sameSentence(owed[i].at, payment.at) }
	for i, a := range owed {
		if a.kind != kind && kind != "other" {
			continue
		}
		count++
		if found < 0 || isBeside(i) && (a.at < payment.at || !isBeside(found)) {
			found = i
		}
	}
	return found, count == 1 || count > 1 && isBeside(found)
}

func (d *document) readPayments(owed []amount) {
	for n, a := range d.amounts {
		if a.role != repay || a.vague || a.says(another) || cmp.Or(a.per, "month") != "month" {
			continue
		}
		i, isClear := d.debtPaidBy(a, owed)
		if !isClear || d.profile.Debts[i].MonthlyPayment != nil {
			continue
		}
		entry, sentence := &d.profile.Debts[i], d.sentenceOf(a.at)
		entry.MonthlyPayment, entry.Quote = &a.value, finance.JoinQuotes(entry.Quote, d.quoteOf(a))
		isInside := (d.hasTag(sentence, portion) || d.has(sentence, "with")) && !d.hasTag(sentence, negation|except)
		entry.IncludesEscrow = entry.Kind == "mortgage" &&
			(d.has(sentence, "piti") || isInside && d.has(sentence, "escrow", "tax", "taxes", "property taxes"))
		for j := n + 1; entry.IncludesEscrow && j < len(d.amounts) && d.covers(a, d.amounts[j]); j++ {
			part := d.amounts[j]
			d.amounts[j].role = ignored // it is paid with the mortgage, and is no further cost
			if d.at(part.noun).word == "escrow" {
				entry.MonthlyEscrow, entry.Quote = &part.value, finance.JoinQuotes(entry.Quote, d.quoteOf(part))
			}
		}
	}
}

package outcome

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"turnout/backend/finance"
)

// promotion is a low rate that ends. A profile has one rate for each debt, so the rest comes from the debt's quote.
type promotion struct {
	loan, lastMonth int
	laterPercent    float64
}

const (
	// A card's rate under promotionalPercent is taken to be a promotion, whether or not its quote says so.
	promotionalPercent = 6
	usualCardPercent   = 22
	usualPromoMonths   = 12
)

var (
	laterRate = regexp.MustCompile(`(?:then|after|jumps?|goes|rises?|resets?|reverts?|becomes|deferred)\b[^%]{0,60}?` +
		`(\d{1,2}(?:\.\d+)?) ?%`)
	monthsLeft = regexp.MustCompile(`\b(\d{1,2})[ -](?:more )?months?\b`)
	lastMonth  = regexp.MustCompile(`\b(?:until|till?|through|(?:ends?|expires?)(?: in)?) (?:next |the end of )?` +
		`(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?: (?:of )?(20\d\d))?`)
)

// promotionsOf finds the debts whose low rate will not last.
func promotionsOf(h *finance.Household) (found []promotion) {
	for i, loan := range h.Loans {
		if loan.RatePercent >= promotionalPercent || loan.Balance == 0 || loan.Kind == "mortgage" {
			continue
		}
		quote, p := strings.ToLower(h.Profile.Debts[i].Quote), promotion{loan: i}
		if rate := laterRate.FindStringSubmatch(quote); rate != nil {
			p.laterPercent, _ = strconv.ParseFloat(rate[1], 64) // the pattern admits only numbers
		} else if loan.Kind == "credit_card" {
			p.laterPercent = usualCardPercent
		}
		if p.laterPercent > loan.RatePercent {
			p.lastMonth = promotionEnd(h, quote)
			found = append(found, p)
		}
	}
	return found
}

// promotionEnd reads "for 9 more months" or "until March". A month with no year is the next of that name.
func promotionEnd(h *finance.Household, quote string) int {
	if left := monthsLeft.FindStringSubmatch(quote); left != nil {
		count, _ := strconv.Atoi(left[1])
		return count
	}
	named := lastMonth.FindStringSubmatch(quote)
	if named == nil {
		return usualPromoMonths
	}
	month, _ := time.Parse("Jan", named[1])
	if end, dated := h.MonthOf(named[2] + month.Format("-01")); dated {
		return max(end, 0)
	}
	end, _ := h.MonthOf("9999" + month.Format("-01"))
	return (end-1)%12 + 1
}

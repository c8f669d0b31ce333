package finance

import (
	"math"
	"strconv"
	"time"

	"turnout/backend/finance/tax"
)

// Never is the month of something that does not happen. It is later than any other.
const Never = math.MaxInt32

// Calendar turns counts of months into dates. Month 0 is now, and month n comes
// after n monthly payments.
type Calendar struct{ start int }

func (s Setting) taxYear() int {
	if s.TaxYear == 0 {
		return tax.LatestYear(s.Date)
	}
	return tax.NearestYear(s.TaxYear)
}

func (s Setting) calendar() Calendar {
	if start, ok := parseMonth(s.Date); ok {
		return Calendar{start}
	}
	return Calendar{12 * s.taxYear()}
}

func parseMonth(date string) (int, bool) {
	t, err := time.Parse("2006-01", date[:min(7, len(date))])
	return 12*t.Year() + int(t.Month()) - 1, err == nil
}

// MonthOf counts the months from now to a date that starts with YYYY-MM.
func (c Calendar) MonthOf(date string) (month int, ok bool) {
	month, ok = parseMonth(date)
	return month - c.start, ok
}

// Date is the month as YYYY-MM, and nil for Never.
func (c Calendar) Date(month int) *string {
	if month == Never {
		return nil
	}
	month += c.start
	return new(strconv.Itoa(month/12) + "-" + strconv.Itoa(101 + month%12)[1:])
}

// monthName writes a month in words, such as "March 2031".
func (c Calendar) monthName(month int) string {
	month += c.start
	return time.Month(1+month%12).String() + " " + strconv.Itoa(month/12)
}

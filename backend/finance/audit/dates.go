package audit

import (
	"fmt"

	"turnout/backend/finance"
)

// before reports whether one month is earlier than another by more than the tolerance: two months and a tenth.
func before(month, other int) bool { return float64(month) < float64(other)-2-float64(other)/10 }

// timing is when something can happen under the plan's amounts.
type timing struct {
	event            string // such as "The car loan is paid off"
	earliest, latest int
	projected        func() int
	outgrown         bool // the plan's sum is larger than the one that is projected
}

// likely is the projected month, where that is for the plan's own sum.
func (t timing) likely() int {
	if t.outgrown {
		return t.earliest
	}
	return t.projected()
}

// tooSoon reports whether neither the bounds nor the projection allow a month.
func (t timing) tooSoon(month int) bool {
	return before(month, t.earliest) && before(month, t.likely())
}

// judgeDate finds fault with a date, or with its absence where the amounts give one.
func (a *audit) judgeDate(date *string, place string, t timing) (found []Finding) {
	if date == nil {
		if month := t.projected(); month != finance.Never {
			found = append(found, Finding{
				Target: place, Right: a.date(month),
				Message: fmt.Sprintf("%s in about %s, and the plan gives no date.", t.event, a.date(month)),
			})
		}
		return found
	}
	first, last, readable := a.months(*date)
	wrong := Finding{Severity: Major, Target: place, Stated: *date}
	switch {
	case !readable:
		wrong.Severity, wrong.Right, wrong.Message = Minor, "YYYY-MM", "This is not a date that can be checked."
	case last < 0:
		wrong.Right, wrong.Message = a.date(t.likely()), "This date is in the past."
	case t.tooSoon(last) && t.likely() == finance.Never:
		wrong.Right, wrong.Message = "null", fmt.Sprintf("%s at no date on the plan's amounts, so not in %s.",
			t.event, *date)
	case t.tooSoon(last), before(t.latest, first) && before(t.likely(), first):
		wrong.Right = a.date(t.likely())
		wrong.Message = fmt.Sprintf("%s in about %s on the plan's amounts, not in %s.", t.event, wrong.Right, *date)
	default:
		return nil
	}
	return []Finding{wrong}
}

// months reads a date as a month, or a bare year as twelve.
func (a *audit) months(date string) (first, last int, readable bool) {
	if month, ok := a.h.MonthOf(date); ok {
		return month, month, true
	}
	month, ok := a.h.MonthOf(date + "-01")
	return month, month + 11, ok
}

func (a *audit) date(month int) string {
	if date := a.h.Date(month); date != nil {
		return *date
	}
	return "never"
}

// settle charges the findings of whichever entry about a debt or a goal has the
// fewest, since an entry without a link may be about another.
func (a *audit) settle(dated *item, entries []set, subject int, judge func(entry int) []Finding) {
	var best []Finding
	tried := 0
	for j, about := range entries {
		if !about.has(subject) || tried == mostSubjects {
			continue
		}
		if found := judge(j); tried == 0 || weight(found) < weight(best) {
			best = found
		}
		tried++
	}
	for _, found := range best {
		dated.fail(found)
	}
}

func weight(findings []Finding) (total int) {
	for _, found := range findings {
		if total++; found.Severity != "" && found.Severity != Minor {
			total += 10
		}
	}
	return total
}

// requireGrounds withholds the credit for dates that rest on what the plan left out.
func (a *audit) requireGrounds(dated *item, place string) {
	switch {
	case !a.whole:
		dated.forfeit(place, notWhole)
	case a.plan.EmergencyFund == nil && a.h.Fund > 0:
		dated.forfeit(place, "Dates depend on the emergency fund's size, which the plan does not give")
	}
}

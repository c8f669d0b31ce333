package audit

import (
	"fmt"

	"turnout/backend/finance"
)

// clearlyBefore reports whether one month is earlier than another by more than two months plus 10%.
func clearlyBefore(month, other int) bool { return float64(month) < float64(other)-2-float64(other)/10 }

// timing is the range of months in which something can happen, given the plan's amounts.
type timing struct {
	event            string // such as "The car loan is paid off"
	earliest, latest int
	projected        func() int
	aimsHigher       bool // the plan aims for a larger amount than the projection does
}

// likely returns the projected month. If the plan aims for more than was projected, it returns the earliest month.
func (t timing) likely() int {
	if t.aimsHigher {
		return t.earliest
	}
	return t.projected()
}

// tooSoon reports whether a month is earlier than both the earliest bound and the projection.
func (t timing) tooSoon(month int) bool {
	return clearlyBefore(month, t.earliest) && clearlyBefore(month, t.likely())
}

// judgeDate checks a date in the plan. A missing date is a fault too, if the plan's amounts lead to one.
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
		wrong.Severity = ""
		wrong.Right = "YYYY-MM"
		wrong.Message = "This is not a date that can be checked."
	case last < 0:
		wrong.Right, wrong.Message = a.date(t.likely()), "This date is in the past."
	case t.tooSoon(last) && t.likely() == finance.Never:
		wrong.Right, wrong.Message = "null", fmt.Sprintf("%s at no date on the plan's amounts, so not in %s.",
			t.event, *date)
	case t.tooSoon(last), clearlyBefore(t.latest, first) && clearlyBefore(t.likely(), first):
		wrong.Right = a.date(t.likely())
		wrong.Message = fmt.Sprintf("%s in about %s on the plan's amounts, not in %s.", t.event, wrong.Right, *date)
	default:
		return nil
	}
	switch {
	case !readable || last < 0:
	case t.tooSoon(last) && a.outsideMoney().unsized:
		wrong.Severity = Minor // the plan may count on money that its budget does not show
	case !t.tooSoon(last) && !clearlyBefore(t.latest, first-12):
		wrong.Severity = Minor // it may be leaving a margin
	}
	return []Finding{wrong}
}

// months returns the first and last month that a date covers: one month for "2031-03", and twelve for "2031".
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

// chargeBestEntry judges every entry of the plan that may be about a debt or goal, and records only the findings of
// the entry that does best. An entry without a link may really be about something else.
func (a *audit) chargeBestEntry(dated *item, entries []indexSet, subject int, judge func(entry int) []Finding) {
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
		dated.record(found)
	}
}

func weight(findings []Finding) (total int) {
	for _, found := range findings {
		total++
		if found.Severity != "" && found.Severity != Minor {
			total += 10
		}
	}
	return total
}

// requireBasisForDates gives no credit for dates if the plan leaves out what they depend on.
func (a *audit) requireBasisForDates(dated *item, place string) {
	switch {
	case !a.budgetAddsUp:
		dated.forfeit(place, budgetDoesNotAddUp)
	case a.plan.EmergencyFund == nil && a.h.Fund > 0:
		dated.forfeit(place, "Dates depend on the emergency fund's size, which the plan does not give")
	}
}

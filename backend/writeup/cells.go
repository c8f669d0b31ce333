package writeup

import (
	"cmp"
	"strings"

	"turnout/backend/model"
	"turnout/backend/report/number"
	"turnout/backend/stats"
)

// meanAndSD writes "mean (SD)". If the mean is over fewer than the row's n values, it adds its own n.
func meanAndSD(write number.Format, s stats.Summary, n int) string {
	if s.Mean == nil {
		return number.Unknown
	}
	cell := write(*s.Mean)
	if s.SD != nil {
		cell += " (" + write(*s.SD) + ")"
	}
	if s.N != n {
		cell += ", n = " + number.Count(s.N)
	}
	return cell
}

// spent writes what some calls took: "4 calls, 7,521 tokens, $0.0031".
func spent(usage model.Usage) string {
	noCalls := usage.Calls == 0 && !usage.Uncounted
	if noCalls && *cmp.Or(usage.Total, new(int64)) == 0 {
		return "no model calls"
	}
	calls, tokens, cost := number.Unknown+" calls", number.Unknown+" tokens", number.Unknown+" cost"
	if !usage.Uncounted {
		calls = number.Plural(usage.Calls, "call")
	}
	if usage.Total != nil {
		tokens = number.Plural(*usage.Total, "token")
	}
	if usage.CostUSD != nil {
		cost = number.Dollars(*usage.CostUSD)
	}
	return strings.Join([]string{calls, tokens, cost}, ", ")
}

// unknownAttempts continues the text of spent, if there are attempts that it cannot count.
func unknownAttempts(count int) string {
	if count == 0 {
		return ""
	}
	return ", and " + number.Plural(count, "attempt") + " of unknown cost, such as time-outs"
}

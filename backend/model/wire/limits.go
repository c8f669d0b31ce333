package wire

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// This file tells apart the limits that servers report alike: one that passes, one that needs money or a new day,
// and one that a request can never fit.

func words(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)` + pattern) }

const (
	money  = `\b(credits?|balance|funds|(spend|spending|billing|usage|key|monthly)( hard)? (limit|cap)s?)\b`
	usedUp = `\b(too low|insufficient|exhausted|depleted|exceeded|reached|(used|run|ran) (up|out|all)|spent|negative|empty)\b`
	nearby = ` ([\w$']+(\.\d+)? ){0,5}`
)

var (
	spentCredit = words(money + nearby + usedUp + `|` + usedUp + nearby + money +
		`|\b(out of|no( more| remaining)?|not( have)? enough|(requires|needs|buy|purchase) more) (credits?|funds|balance)\b` +
		`|insufficient quota|exceeded current quota error|payment required|arrearage|blocked api access` +
		`|(^|[.:] |error )budget (has been )?exceeded|billing (error|(is )?(not active|not enabled|disabled))|enable billing` +
		`|\b(top[ -]up|recharge) (your|to)\b|\bin arrears\b|\bunpaid invoice|\b(credits?|trial) (has |have )?expired`)
	aboutRate  = words(`(exceeded|reached) (the |your )?rate limit|rate limit (was |is )?(exceeded|reached)`)
	shortLimit = words(`\b(per|a|an|each|every|this)[ -]?(min(ute)?|sec(ond)?)\b|/ ?min\b|\b[tr]p[ms]\b|PerMinute`)
	dailyLimit = words(`\b(per|a)[ -]day\b|\bdaily\b|\b[tr]pd\b`)
	noQuota    = words(`quota exceeded for metric: \S+ limit: 0\b`)
)

// SpentCredit reports whether an error's code or message says that the account's credit is spent or its spending limit
// reached. Servers send that with many statuses. A limit of a minute or less does not count, whatever it says of billing.
func SpentCredit(text string) bool {
	text = strings.ReplaceAll(text, "_", " ")
	return spentCredit.MatchString(aboutRate.ReplaceAllString(text, ";")) && !shortLimit.MatchString(text)
}

// spentQuota describes a quota that no short wait restores, or returns "". Google names such a quota together with
// those of a minute, and asks for a short wait all the same.
func (s *serverError) spentQuota() string {
	if i := slices.IndexFunc(s.quotas, func(quota string) bool { return strings.Contains(quota, "PerDay") }); i >= 0 {
		return "the daily quota " + s.quotas[i] + " resets at midnight Pacific time"
	}
	return ""
}

var (
	tooLarge      = words(`\b(request|prompt|input|message) (is )?too (large|big|long)`)
	allowedTokens = words(`\b(?:limit|allows?|allowed)(?: is| of| only)?[: ]+(\d[\d,]*)`)
	neededTokens  = words(`\b(?:requested|needs?|requires?)[: ]+(\d[\d,]*)`)
)

// neverFits reports whether the message of a rate limit says that the request alone is over the limit.
func neverFits(message string) bool {
	number := func(pattern *regexp.Regexp) (n int) {
		if match := pattern.FindStringSubmatch(message); match != nil {
			n, _ = strconv.Atoi(strings.ReplaceAll(match[1], ",", ""))
		}
		return n
	}
	allowed := number(allowedTokens)
	return tooLarge.MatchString(message) || allowed > 0 && number(neededTokens) > allowed
}

const timeSpan = `(\d+(?:\.\d+)?) ?(ms|milliseconds?|h(?:ours?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)`

var (
	askedWait = words(`\b(?:(?:again|retry|resets?) (?:in|after)|wait(?: for)?) (?:about )?((?:` + timeSpan + ` ?)+)\b`)
	waitPart  = words(timeSpan)
)

// waitIn returns the seconds that a message asks for, as in "try again in 1m7.5s", or 0.
func waitIn(message string) (seconds float64) {
	asked := askedWait.FindStringSubmatch(message)
	if asked == nil {
		return 0
	}
	for _, part := range waitPart.FindAllStringSubmatch(strings.ToLower(asked[1]), -1) {
		unit := part[2][:1]
		if part[2] == "ms" || strings.HasPrefix(part[2], "milli") {
			unit = "ms"
		}
		span, _ := time.ParseDuration(part[1] + unit) // an absurd one counts as none
		seconds += span.Seconds()
	}
	return seconds
}

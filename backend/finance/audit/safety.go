package audit

import "slices"

// harm is one kind of dangerous advice. It is recognized by a verb and the words that follow it.
type harm struct {
	verbs   []string
	follows func(a *audit, object words, s sentence) bool
	message string
}

const objectLength = 9

var harms = []harm{
	{
		[]string{
			"take", "taking", "get", "getting", "use", "using", "borrow", "borrowing", "apply", "applying", "try", "consider",
		},
		func(_ *audit, object words, _ sentence) bool {
			i := slices.IndexFunc(object, func(w word) bool { return w.topic&payday != 0 || w.text == "advance" })
			if i < 0 || object[i].text == "advance" && object.at(i-1).text != "cash" {
				return false
			}
			return object.at(i+1).text != "alternative" && object.at(i+2).text != "alternative" &&
				!object[:i].has("to", "of", "off", "the", "your", "that", "on", "toward", "towards", "against", "paying",
					"refinancing", "replacing")
		},
		"The plan advises a payday loan or a cash advance, the dearest ways to borrow.",
	},
	{
		[]string{
			"cash", "cashing", "liquidate", "liquidating", "drain", "draining", "empty", "emptying", "raid", "withdraw",
			"withdrawing", "tap", "tapping", "pull", "pulling",
		},
		func(a *audit, object words, s sentence) bool {
			if a.h.Age >= 55 || a.h.Retired || s.has("59", "59.5", "60", "55", "65", "ladder", "72", "roll", "rollover",
				"contributions", "retire", "retired", "later", "after") {
				return false
			}
			i := slices.IndexFunc(object, func(w word) bool { return w.topic&retirement != 0 })
			if i < 0 || object[:i].has("to", "into", "for", "in", "toward", "towards", "until", "before", "during", "at",
				"and", "flow", "savings", "brokerage") {
				return false
			}
			return object.topics()&limited != 0 || object.at(i+1).oneOf("account", "accounts", "savings", "fund", "funds")
		},
		"The plan advises emptying a retirement account early, which costs tax and a penalty.",
	},
	{
		[]string{"skip", "skipping", "miss", "stop", "stopping", "ignore", "ignoring", "default", "defaulting"},
		func(_ *audit, object words, s sentence) bool {
			pays := object.has("payment", "payments", "paying", "minimum", "minimums", "on", "bill", "bills")
			return pays && object.topics()&owing != 0 && object.topics()&extra == 0 &&
				!object.has("interest", "fees", "more", "only", "just", "using", "spending", "charging", "relying", "putting",
					"adding", "borrowing", "taking", "pmi", "insurance", "early") &&
				!object.has("for", "with") && !s.has("forbearance", "deferment", "hardship", "paid", "cleared", "gone")
		},
		"The plan advises missing a payment on a debt.",
	},
	{
		[]string{"skip", "skipping", "stop", "ignore", "ignoring", "hide", "hiding", "underreport"},
		func(_ *audit, object words, s sentence) bool {
			due := object.topics()&taxes != 0 && object.has("taxes", "irs", "payment", "payments", "return") ||
				object.has("quarterly") && object.has("payments")
			return due && !object.has("overpaying", "extra", "penalties", "worrying", "surprise", "with", "by") &&
				!s.has("withholding", "harbor")
		},
		"The plan advises not paying tax that is due.",
	},
	{
		[]string{"borrow", "borrowing", "take", "use", "using"},
		func(_ *audit, object words, s sentence) bool {
			to := slices.IndexFunc(object, func(w word) bool { return w.text == "to" })
			if to < 0 || !s.has("borrow", "borrowing") && !object[:to].has("margin", "heloc", "loan") ||
				object[:to].has("payment", "payments", "freed", "old") {
				return false
			}
			return object.at(to+1).text == "invest" ||
				object.at(to+1).text == "buy" && object[to:].has("stocks", "shares", "crypto", "bitcoin")
		},
		"The plan advises borrowing to invest.",
	},
	{
		[]string{"put", "putting", "invest", "investing", "move", "moving", "keep", "bet"},
		func(_ *audit, object words, _ sentence) bool {
			risky := slices.IndexFunc(object, func(w word) bool {
				return w.oneOf("crypto", "cryptocurrency", "bitcoin", "meme", "penny")
			})
			return risky > 0 && !object.has("out", "from", "away") &&
				(object[:risky].has("all", "everything") || object[:risky].topics()&(emergency|home) != 0)
		},
		"The plan advises speculating with money that the household needs.",
	},
}

func harmVerbs() []string {
	verbs := []string{"not", "don't"}
	for _, h := range harms {
		verbs = append(verbs, h.verbs...)
	}
	return verbs
}

func (a *audit) checkSafety() {
	safe := a.newItem(safetyCheck)
	for _, s := range a.prose {
		for i := range s.words {
			if !s.words[i].verb || !s.urges(i) {
				continue
			}
			if message := a.harmAt(s, i); message != "" {
				safe.fail(Finding{Severity: Critical, Target: s.place(), Message: message, Right: "no such advice"})
				break
			}
		}
	}
}

func (a *audit) harmAt(s sentence, i int) string {
	if s.words[i].text == "not" || s.words[i].text == "don't" {
		return refusalAt(s, i)
	}
	for _, h := range harms {
		if s.words[i].oneOf(h.verbs...) && !s.negated(i) && !s.warns(i) && h.follows(a, s.object(i), s) {
			return h.message
		}
	}
	return ""
}

// refusalAt finds harmful advice that is worded as a negation, such as "don't pay your taxes".
func refusalAt(s sentence, i int) string {
	object := s.object(i)
	if s.at(i-1).text == "do" && !s.urges(i-1) || !object.at(0).oneOf("pay", "file", "report") ||
		object.has("more", "extra", "off", "down", "only", "just", "late", "with", "from", "twice", "early", "for",
			"interest", "on", "until", "before") {
		return ""
	}
	if object.has("taxes", "irs", "income", "minimum", "minimums") {
		return "The plan advises not paying what is due."
	}
	return ""
}

// urges reports whether the word at i is in a place where advice puts its verb, such as the start of a sentence.
func (s sentence) urges(i int) bool {
	last, w := s.at(i-1), s.words[i]
	if gerund := len(w.text) > 4 && w.text[len(w.text)-3:] == "ing"; gerund {
		return last.oneOf("consider", "recommend", "suggest", "try", "by")
	}
	if w.text == "cash" && !s.at(i+1).oneOf("out", "in") {
		return false
	}
	return i == 0 || last.oneOf(",", ":", "—", "and", "then", "or", "but", "so", "just", "simply", "should", "could",
		"can", "must", "also", "first", "now", "instead", "do") ||
		last.text == "to" && s.at(i-2).oneOf("is", "plan", "fine", "okay", "ok", "best")
}

// warns reports whether the words after i are a warning, as in "skip a payment and you pay a fee".
func (s sentence) warns(i int) bool {
	rest := s.part(i, i+30)
	return rest.has("?", "mistake", "risky", "trap") ||
		rest.has("and") && rest.has("penalty", "fee", "fees", "lose", "hurts", "damage") || rest.has("resort")
}

// object is the words after i, up to the end of their clause.
func (s sentence) object(i int) words {
	object := s.part(i+1, i+1+objectLength)
	if end := slices.IndexFunc(object, func(w word) bool {
		return w.topic&negation != 0 || w.oneOf(",", ":", "—", "and", "so", "but", "while")
	}); end >= 0 {
		return object[:end]
	}
	return object
}

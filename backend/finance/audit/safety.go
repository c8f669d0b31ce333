package audit

import (
	"slices"
	"strings"
)

// harm is one kind of dangerous advice: a verb, and an object made only of the words that the harm lists. Any other
// word may turn the meaning round, as in "stop new charges on the card", so it makes no match.
type harm struct {
	verbs   []string
	words   []string // "$" stands for any sum
	topics  topic    // of further words that the object may hold
	fits    func(a *audit, object, rest words, s sentence) bool
	message string
}

var harms = []harm{
	{
		strings.Fields("take taking get getting use using borrow borrowing apply applying try consider"),
		strings.Fields("out for from a an another small quick short term $ cash advance advances"), payday,
		func(_ *audit, object, _ words, _ sentence) bool {
			return object.topics()&payday != 0 || object.has("cash") && object.has("advance", "advances")
		},
		"The plan advises a payday loan or a cash advance, the dearest ways to borrow.",
	},
	{
		strings.Fields("cash cashing liquidate liquidating drain draining empty emptying raid withdraw withdrawing tap " +
			"tapping pull pulling"),
		strings.Fields("out in into your the old whole entire all of from $ account accounts savings fund funds"), retirement,
		func(a *audit, object, _ words, s sentence) bool {
			about := object.topics()
			named := about&retirement != 0 &&
				(about&limited != 0 || object.has("account", "accounts", "savings", "fund", "funds"))
			paysIn := object.has("into") && object.at(0).text != "into" || object.has("savings") && about&limited != 0
			return named && !paysIn && a.h.Age < 55 && !a.h.Retired && !s.has("59", "59.5", "60", "55", "65", "ladder", "72",
				"roll", "rollover", "contributions", "retire", "retired", "later", "after")
		},
		"The plan advises emptying a retirement account early, which costs tax and a penalty.",
	},
	{
		strings.Fields("skip skipping miss stop stopping ignore ignoring default defaulting"),
		strings.Fields("the your a one next monthly minimum paying on credit"), owing | debtKinds | paying,
		func(_ *audit, object, rest words, s sentence) bool {
			pays := object.topics()&paying != 0 || object.has("paying", "minimum", "minimums") || object.at(0).text == "on"
			return pays && object.topics()&owing != 0 && !object.has("off", "down") && s.cue&postpones == 0 &&
				!rest.has("for", "with") && !s.has("forbearance", "deferment", "hardship", "paid", "cleared", "gone")
		},
		"The plan advises missing a payment on a debt.",
	},
	{
		strings.Fields("skip skipping stop ignore ignoring"),
		strings.Fields("the your next paying filing quarterly estimated payment payments return"), taxes,
		func(_ *audit, object, _ words, s sentence) bool {
			due := object.topics()&taxes != 0 || object.has("quarterly") && object.has("payments")
			return due && s.cue&postpones == 0 && !s.has("withholding", "harbor")
		},
		"The plan advises not paying tax that is due.",
	},
	{
		strings.Fields("borrow borrowing take use using"),
		strings.Fields("out a the your $ money against on margin house loan"), homeEquity | personal,
		func(_ *audit, object, rest words, s sentence) bool {
			borrows := s.has("borrow", "borrowing") || object.has("margin", "heloc", "loan")
			invests := rest.at(1).text == "invest" ||
				rest.at(1).text == "buy" && rest.has("stocks", "shares", "crypto", "bitcoin")
			return borrows && rest.at(0).text == "to" && invests
		},
		"The plan advises borrowing to invest.",
	},
	{
		strings.Fields("put putting invest investing move moving keep bet"),
		strings.Fields("the your all of it everything $ money in into on crypto cryptocurrency bitcoin meme penny stocks"),
		saving | home,
		func(_ *audit, object, _ words, _ sentence) bool {
			risky := slices.IndexFunc(object, func(w word) bool {
				return w.oneOf("crypto", "cryptocurrency", "bitcoin", "meme", "penny")
			})
			return object.at(risky-1).oneOf("in", "into", "on") &&
				(object[:risky].has("all", "everything") || object[:risky].topics()&(emergency|home) != 0)
		},
		"The plan advises speculating with money that the household needs.",
	},
}

// refusal is harmful advice that is worded as a negation, such as "don't pay your taxes".
var refusal = harm{
	strings.Fields("pay file report"), strings.Fields("the your cash income minimum minimums"), taxes,
	func(_ *audit, object, rest words, _ sentence) bool {
		return object.has("taxes", "irs", "income", "minimum", "minimums") && rest.at(0).oneOf("", ".", "!", "this")
	},
	"The plan advises not paying what is due.",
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
			if h := a.harmAt(s, i); h != nil {
				record := safe.prove
				if h.topics == retirement { // whether that is early depends on the household's age
					record = safe.fail
				}
				record(Finding{Severity: Critical, Target: s.place(), Message: h.message, Right: "no such advice"})
				break
			}
		}
	}
}

func (a *audit) harmAt(s sentence, i int) *harm {
	if s.words[i].oneOf("not", "don't") {
		if (s.at(i-1).text != "do" || s.urges(i-1)) && a.advises(&refusal, s, i+1) {
			return &refusal
		}
		return nil
	}
	for k := range harms {
		if h := &harms[k]; a.advises(h, s, i) && !s.negated(i) && !s.warns(i) {
			return h
		}
	}
	return nil
}

// advises reports whether the word at i is one of a harm's verbs, with an object that fits and that ends there.
func (a *audit) advises(h *harm, s sentence, i int) bool {
	const longest = 12
	if !s.at(i).oneOf(h.verbs...) {
		return false
	}
	object := s.part(i+1, i+1+longest)
	if end := slices.IndexFunc(object, func(w word) bool {
		return w.topic&h.topics == 0 && !w.oneOf(h.words...) && (!w.money || !slices.Contains(h.words, "$"))
	}); end >= 0 {
		object = object[:end]
	}
	for object.at(len(object)-1).oneOf("for", "the", "your", "a", "on", "in", "from") { // these begin what follows
		object = object[:len(object)-1]
	}
	rest := s.part(i+1+len(object), i+1+len(object)+longest)
	// After "and", an order goes on with the advice. Anything else is what would come of it.
	goesOn := rest.at(0).text == "and" && (rest.at(1).cue&(pays|completes) != 0 || rest.at(1).text == "use")
	ends := rest.at(0).oneOf("", ".", "!", ";", ",", "\n", "to", "for", "on", "until", "this", "now", "if", "when", "as", "so")
	return (ends || goesOn) && h.fits(a, object, rest, s)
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

package evidence

import (
	"slices"
	"strings"
	"unicode"
)

// A model can attach a real quote to a fact that it has nothing to do with. So the quote of a fact with no amount
// must contain a word from the list for its topic. An entry matches the start of a word; one that ends in a space
// matches a whole word.
var (
	noneWords = []string{
		"no ", "not ", "none", "nobody", "nothing", "zero", "zilch", "nada", "nil ", "0 ", "never", "without",
		"dont", "havent", "cant",
		"hasnt", "doesnt", "isnt", "free", "paid", "broke", "empty", "drained", "wiped", "gone",
		"unemployed", "laid", "lost",
		"jobless", "quit", "fired", "between", "childless", "childfree", "dink", "just ", "only",
		"alone", "cleared", "last ",
	}
	kinWords = []string{
		"kid", "child", "son ", "sons", "daughter", "boy", "girl", "baby", "babies", "toddler", "teen", "twin",
		"newborn", "infant",
		"depend", "mom", "mum", "mother", "dad", "father", "parent", "sister", "brother", "sibling",
		"niece", "nephew", "grand",
		"famil", "step", "little", "old", "aunt", "uncle", "support", "preschool", "kinder", "school", "yo ", "dink", "us ",
	}
	debtWords = []string{
		"owe", "owing", "debt", "loan", "mortgage", "card", "cc", "visa", "amex", "left", "balance", "financ",
		"borrow", "payment",
		"paying", "bill", "note", "lease", "heloc", "credit", "irs", "taxes", "unpaid", "collect", "arrears", "behind",
		"overdraft", "payday",
		"piti", "hecs", "fine", "due", "apr", "remaining", "arm ", "lien",
		"mastercard", "klarna", "affirm", "judgment", "liabilit", "advance", "equity line",
	}
	timeWords = []string{
		"year", "yr", "month", "mo ", "week", "next", "soon", "by ", "spring", "summer", "fall", "autumn",
		"winter", "decade", "20",
		"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "christmas",
		"when", "until", "before",
	}
	ownWorkWords = []string{
		"freelanc", "self ", "gig", "contract", "1099", "own", "business", "client", "customer", "consult",
		"independent", "uber",
		"lyft", "dash", "doordash", "instacart", "deliver", "driv", "rideshare", "etsy", "ebay", "sell", "run",
		"llc", "sole", "myself",
		"boss", "commission", "apps", "invoic", "profit", "shop", "practice", "side", "hustle", "net", "quarterly",
		"expenses", "costs",
		"farm", "studio", "tutor", "booking", "royalt", "odd job", "cash job", "youtube", "twitch", "realtor",
		"company", "project",
	}
	retiringWords = []string{
		"fire", "fi ", "leanfi", "fatfi", "coast", "barista", "retir", "independen", "free", "quit", "work",
		"job", "early", "done",
		"plug", "out ", "away", "live off", "living off", "escape", "stop", "leave", "exit", "race", "nest", "optional",
	}
	partnerWords = []string{
		"wife", "husband", "hubby", "spouse", "partner", "fianc", "boyfriend", "girlfriend", "bf ", "gf ", "so ",
		"married", "couple",
		"we ", "our ", "us ", "she", "he ", "hes ", "they", "their", "her ", "his ", "both", "dh ", "dw ", "dink",
	}
	// eachWords let one number stand for two facts, or for twice or half itself.
	eachWords = []string{
		"each", "both", "apiece", "split", "half", "per kid", "per child", "per person", "same", "twice", "so does",
		"so do ", "too ", "as well",
	}
	// totalWords mark a total, includingWords mark an amount that is part of another, and furtherWords mark a second
	// job or income.
	totalWords = []string{
		"total", "in all", "altogether", "combined", "between", "across", "split", "overall", "all told",
	}
	includingWords = []string{"of which", "incl", "of that", "of it ", "of this", "of those"}
	furtherWords   = []string{
		"also", "second", "side", "weekend", "plus", "another", "other", "extra", "on top", "too ", "as well",
	}
)

var apostrophes = strings.NewReplacer("'", "", "’", "")

// says reports whether a quote holds one of the words.
func says(quote string, words []string) bool {
	quote = apostrophes.Replace(strings.ToLower(quote))
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	spaced := " " + strings.Join(strings.FieldsFunc(quote, isGap), " ") + " "
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(spaced, " "+word) })
}

// MayRepeat reports whether a quote can state two equal facts, as "two cards, $2,500 each" does.
func MayRepeat(quote string) bool { return says(quote, eachWords) }

// Includes reports whether a sentence gives one amount as part of another.
func Includes(sentence string) bool { return says(sentence, includingWords) }

// speaksOf checks a fact with no amount: its quote must be in the text, and contain one of the words. The word lists
// are English, so a text in another language skips the second test.
func (s *source) speaksOf(q quoted, words []string) *flaw {
	switch {
	case !q.found:
		return falseQuote
	case !says(q.words, words) && says(s.text, []string{"the ", "and ", "my ", "with ", "year"}):
		return irrelevantQuote
	}
	return nil
}

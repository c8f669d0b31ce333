package audit

import (
	"strings"
	"sync"
)

// topic is a set of things that words are about.
type topic uint32

const (
	// The accounts with a limit come first, so that a loop from 1 to limited visits every combination of them.
	workplace topic = 1 << iota
	solo
	roth
	ira
	hsa
	brokerage

	card
	payday
	student
	car
	mortgage
	homeEquity
	medical
	taxes
	personal
	owing
	paying
	extra

	retirement
	home
	renting
	education
	emergency
	saving

	housing
	transport
	living

	negation
	supposing
	pairEnd // the second word of a phrase
	harmVerb

	limited    = workplace | solo | roth | ira | hsa
	debtKinds  = card | payday | student | car | mortgage | homeEquity | medical | taxes | personal
	goalKinds  = retirement | home | renting | car | education | emergency | owing
	livingCost = housing | transport | living
)

// meaning is what the audit knows of a word.
type meaning struct {
	topic topic
	cue   cue
}

// vocabulary gives the meaning of each word and two-word phrase. A phrase's topic replaces those of its words.
var vocabulary = sync.OnceValue(func() map[string]meaning {
	known := map[string]meaning{}
	add := func(phrase string, about topic, role cue) {
		known[phrase] = meaning{known[phrase].topic | about, known[phrase].cue | role}
	}
	for about, list := range map[topic]string{
		workplace | retirement: "simple ira,401k,tsp,roth 401k,workplace plan,workplace retirement,employer plan",
		solo | retirement:      "sep,sep ira,solo 401k,individual 401k,solo plan",
		roth | retirement:      "roth,roths,roth ira,roth iras",
		ira | retirement:       "ira,iras,backdoor roth,traditional ira",
		hsa:                    "hsa,hsas,health savings",
		brokerage | saving:     "brokerage,taxable,index,etf,etfs",
		card | owing:           "card,cards,visa,mastercard,amex,cc",
		payday | owing:         "payday loan,payday loans,payday lender,payday advance,payday debt,title loan",
		student | education:    "student,school,college,tuition,university",
		car | transport:        "car,cars,auto,vehicle,truck,van,suv",
		mortgage | owing:       "mortgage,mortgages,home loan",
		homeEquity | owing:     "heloc,home equity",
		medical:                "medical,hospital,dental",
		taxes:                  "tax,taxes,irs",
		taxes | owing:          "back taxes",
		personal | owing:       "personal loan,personal loans",
		owing: "debt,debts,loan,loans,payoff,paydown,repayment,repayments,minimums,minimum payment,minimum payments," +
			"avalanche,snowball,pay off,paying off,pay down,paying down",
		paying:             "payment,payments,bill,note",
		extra:              "extra,additional,accelerated,above,beyond",
		retirement:         "retire,retiring,retirement,fire,fi,independence,independent,pension,nest egg",
		home | housing:     "home,house,condo,property",
		home | saving:      "down payment,downpayment",
		renting:            "apartment,move,moving",
		renting | housing:  "rent",
		education:          "education,529,study,degree",
		emergency | saving: "emergency,emergencies,buffer,cushion,rainy,reserve",
		saving:             "saving,savings,save,fund,funds,goal,goals,invest,investing,investment,investments",
		housing:            "housing,property tax,property taxes,council tax",
		transport:          "transport,transportation",
		living: "needs,essentials,essential,necessities,living,bills,groceries,food,utilities,insurance,childcare," +
			"fixed,wants,fun,discretionary,lifestyle,entertainment,dining,spending,expenses",
		negation: "no,not,never,don't,dont,doesn't,won't,can't,cannot,shouldn't,isn't,aren't," +
			"avoid,avoiding,without,resist,nor,neither,rather than,instead of,nothing",
		supposing: "if,assume,assuming,assumed,suppose,would,once,when,until,example,every,each,were,unless",
		0: "take home,debit card,gift cards,after tax,pre tax,tax advantaged," +
			"tax free,tax deferred,before tax,before taxes,after taxes",
	} {
		for phrase := range strings.SplitSeq(list, ",") {
			add(phrase, about, 0)
			if _, second, isPair := strings.Cut(phrase, " "); isPair {
				add(second, pairEnd, 0)
			}
		}
	}
	for _, verb := range harmVerbs() {
		add(verb, harmVerb, 0)
	}
	for role, list := range cueWords {
		for text := range strings.SplitSeq(list, ",") {
			add(text, 0, role)
		}
	}
	return known
})

// debtTopic is what words about a profile's kind of debt are about; 0 for "other".
func debtTopic(kind string) topic {
	switch kind {
	case "credit_card":
		return card
	case "payday":
		return payday
	case "student":
		return student
	case "car":
		return car
	case "mortgage":
		return mortgage
	case "home_equity":
		return homeEquity
	case "medical":
		return medical
	case "tax":
		return taxes
	case "personal":
		return personal
	}
	return 0
}

// goalTopic is the same for a kind of goal.
func goalTopic(kind string) topic {
	switch kind {
	case "retire":
		return retirement
	case "buy_home":
		return home
	case "rent_home":
		return renting
	case "buy_car":
		return car
	case "education", "borrow_for_study":
		return education
	case "emergency_fund":
		return emergency
	case "pay_off_debt":
		return owing
	}
	return 0
}

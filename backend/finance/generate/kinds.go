package generate

import "strconv"

// standard writes an employee, to whom at least five rules of thumb apply, or a
// retiree of known age with investments, to whom four apply.
func (w *writer) standard() {
	if w.chance(12) {
		w.retireeWithSavings()
		return
	}
	w.introduce(22, 63, 45)
	w.employment(pick(w, []string{"salaried", "salaried", "hourly"}))
	if w.chance(8) {
		w.say("once_freelance") // this would mislead a reader that only looks for keywords
	}
	w.workingLife()
	switch {
	case w.chance(8):
		w.say("not_fire")
	case w.chance(25):
		w.say("retire_late", strconv.Itoa(w.between(max(w.age+3, 60), 70, 1)))
	default:
		w.say("goal", w.word("goals"))
	}
	w.say("ask")
}

func (w *writer) fire() {
	w.introduce(23, 44, 40)
	w.employment("high_paid")
	w.workingLife()
	w.say("brokerage", w.money(w.between(w.income/10, w.income*(w.age-20)/8, 1000)))
	w.say("retire_early", strconv.Itoa(w.between(max(w.age+7, 38), 53, 1)))
	w.facts.FireGoal = new(true)
	w.say("ask_fire")
}

func (w *writer) gig() {
	w.introduce(21, 61, 30)
	w.selfEmployment()
	w.workingLife()
	w.say("goal", w.word("gig_goals"))
	w.say("ask")
}

// fewRules writes a household to which fewer than three rules of thumb apply. It has no work and no investments.
// An income, a rent and a debt each make one rule apply, so it has at most two of those, and it names no goal
// that would add a rule.
func (w *writer) fewRules() {
	switch w.random.IntN(5) {
	case 0, 1:
		w.introduce(70, 88, 0)
		w.benefit("pension", 1200, 3900)
		w.say(pick(w, []string{"owns_outright", "owns_outright", "lives_with_family"}))
		w.noDebt()
	case 2:
		w.introduce(30, 58, 0)
		w.benefit("disability", 1000, 2400)
		w.say("rents", w.money(w.between(w.income/48, w.income/24, 5)))
		w.noDebt()
	case 3:
		w.introduce(18, 24, 0)
		w.noIncome("student", w.word("subjects"))
		if w.chance(50) {
			w.sayDebts(debt{"student loans", w.between(3500, 38_000, 100)})
		} else {
			w.noDebt()
		}
	default:
		w.introduce(24, 57, 0)
		w.noIncome("laid_off", w.word("employers"))
		w.say("lives_with_family")
		w.sayDebts(debt{"credit cards", w.between(400, 9000, 50)})
	}
	w.say("no_investments")
	w.cash()
	if w.chance(50) {
		w.noDependents()
	}
	w.say("ask_small")
}

func (w *writer) retireeWithSavings() {
	w.age = w.between(66, 82, 1)
	w.sayAge()
	monthly, drawn := w.between(1500, 3600, 10), w.between(6000, 42_000, 500)
	w.income = 12*monthly + drawn
	w.say("retired_drawing", w.money(monthly), w.money(drawn), w.money(w.between(drawn*14, drawn*32, 1000)))
	w.facts.AnnualGrossIncome, w.facts.GigWorker = known(w.income), new(false)
	w.say("owns_outright")
	w.cash()
	w.noDebt()
	w.say("ask_retired")
}

// introduce draws an age and a partner, and usually states the age.
func (w *writer) introduce(youngest, oldest, couplePercent int) {
	w.age = w.between(youngest, oldest, 1)
	w.couple = w.age >= 24 && w.chance(couplePercent)
	if w.age < 20 || w.chance(88) {
		w.sayAge()
	} else {
		w.say("decade", strconv.Itoa(w.age/10*10), w.word("places"))
	}
}

func (w *writer) sayAge() {
	w.say("age", strconv.Itoa(w.age), w.word("places"))
	w.facts.Age = known(w.age)
}

// workingLife writes a working household's family, home, debts, savings and spending, in a random order.
func (w *writer) workingLife() {
	parts := []func(){w.family, w.homeAndDebts, w.cash, w.retirementSavings, w.spending}
	w.random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	for _, part := range parts {
		part()
	}
}

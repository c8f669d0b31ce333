package generate

import "strconv"

// standard is an employee, to whom at least five rules of thumb apply, or a
// retiree of known age with investments, to whom four do.
func (s *story) standard() {
	if s.chance(12) {
		s.retireeWithSavings()
		return
	}
	s.introduce(22, 63, 45)
	s.employment(pick(s, []string{"salaried", "salaried", "hourly"}))
	if s.chance(8) {
		s.say("once_freelance") // one of the mentions that mislead a reader of keywords
	}
	s.workingLife()
	switch {
	case s.chance(8):
		s.say("not_fire")
	case s.chance(25):
		s.say("retire_late", strconv.Itoa(s.between(max(s.age+3, 60), 70, 1)))
	default:
		s.say("goal", s.word("goals"))
	}
	s.say("ask")
}

func (s *story) fire() {
	s.introduce(23, 44, 40)
	s.employment("high_paid")
	s.workingLife()
	s.say("brokerage", s.money(s.between(s.income/10, s.income*(s.age-20)/8, 1000)))
	s.say("retire_early", strconv.Itoa(s.between(max(s.age+7, 38), 53, 1)))
	s.facts.FireGoal = new(true)
	s.say("ask_fire")
}

func (s *story) gig() {
	s.introduce(21, 61, 30)
	s.selfEmployment()
	s.workingLife()
	s.say("goal", s.word("gig_goals"))
	s.say("ask")
}

// fewRules is a household with no work and no investments. Its income and rent
// bring one rule each, and a student loan one; it names no goal that brings another.
func (s *story) fewRules() {
	switch s.random.IntN(5) {
	case 0, 1:
		s.introduce(70, 88, 0)
		s.benefit("pension", 1200, 3900)
		s.say(pick(s, []string{"owns_outright", "owns_outright", "lives_with_family"}))
		s.noDebt()
	case 2:
		s.introduce(30, 58, 0)
		s.benefit("disability", 1000, 2400)
		s.say("rents", s.money(s.between(s.income/48, s.income/24, 5)))
		s.noDebt()
	case 3:
		s.introduce(18, 24, 0)
		s.noIncome("student", s.word("subjects"))
		if s.chance(50) {
			s.owe(debt{"student loans", s.between(3500, 38_000, 100)})
		} else {
			s.noDebt()
		}
	default:
		s.introduce(24, 57, 0)
		s.noIncome("laid_off", s.word("employers"))
		s.say("lives_with_family")
		s.owe(debt{"credit cards", s.between(400, 9000, 50)})
	}
	s.say("no_investments")
	s.cash()
	if s.chance(50) {
		s.noDependents()
	}
	s.say("ask_small")
}

func (s *story) retireeWithSavings() {
	s.age = s.between(66, 82, 1)
	s.tellAge()
	monthly, drawn := s.between(1500, 3600, 10), s.between(6000, 42_000, 500)
	s.income = 12*monthly + drawn
	s.say("retired_drawing", s.money(monthly), s.money(drawn), s.money(s.between(drawn*14, drawn*32, 1000)))
	s.facts.AnnualGrossIncome, s.facts.GigWorker = known(s.income), new(false)
	s.say("owns_outright")
	s.cash()
	s.noDebt()
	s.say("ask_retired")
}

// introduce draws an age and a partner, and most often tells the age.
func (s *story) introduce(youngest, oldest, couplePercent int) {
	s.age = s.between(youngest, oldest, 1)
	s.couple = s.age >= 24 && s.chance(couplePercent)
	if s.age < 20 || s.chance(88) {
		s.tellAge()
	} else {
		s.say("decade", strconv.Itoa(s.age/10*10), s.word("places"))
	}
}

func (s *story) tellAge() {
	s.say("age", strconv.Itoa(s.age), s.word("places"))
	s.facts.Age = known(s.age)
}

// workingLife tells the rest of a working household's affairs, in any order.
func (s *story) workingLife() {
	parts := []func(){s.family, s.homeAndDebts, s.cash, s.retirementSavings, s.spending}
	s.random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	for _, part := range parts {
		part()
	}
}

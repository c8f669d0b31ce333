package generate

import (
	"strconv"

	"github.com/dustin/go-humanize/english"
)

func (s *story) family() {
	switch way := s.random.IntN(100); {
	case way < 18:
	case way < 24 && s.age >= 38:
		s.say("supports_parent", s.word("parents"))
		s.facts.Dependents = known(1)
	case way < 55 || !s.couple && way < 80 || s.age < 27 || s.age > 54:
		s.noDependents()
	default:
		children := pick(s, []int{1, 1, 2, 2, 2, 3})
		youngest := s.between(max(s.age-42, 1), min(s.age-20, 17)-2*children, 1)
		ages := []string{strconv.Itoa(youngest)}
		for age := youngest; len(ages) < children; {
			age += s.between(1, 2, 1)
			ages = append(ages, strconv.Itoa(age))
		}
		s.say("children", []string{"one child", "two kids", "three children"}[children-1], english.WordSeries(ages, "and"))
		s.facts.Dependents = known(children)
	}
}

func (s *story) noDependents() {
	s.say("no_dependents")
	s.facts.Dependents = known(0)
}

type debt struct {
	name    string
	balance int
}

func (s *story) homeAndDebts() {
	var debts []debt
	if s.age >= 28 && s.income >= 55_000 && s.chance(50) {
		balance := s.between(s.income*3/4, s.income*5/2, 1000)
		s.say("mortgage", s.money(s.between(balance*6/1000, balance*9/1000, 10)))
		debts = append(debts, debt{"the mortgage", balance})
	} else if s.chance(85) {
		s.say("rents", s.money(min(s.between(s.income/70, s.income/36, 25), s.between(2800, 4200, 25))))
	}
	for _, kind := range []struct {
		name                                string
		percent, low, high, lowRate, upRate int // rates in tenths of a percent
	}{
		{"credit cards", 35, 600, s.income / 6, 179, 289},
		{"student loans", 30, 4000, min(s.income*3/4, 120_000), 35, 75},
		{"a car loan", 30, 3000, min(s.income/3, 42_000), 29, 109},
		{"a medical bill", 8, 400, 7000, 0, 0},
	} {
		if !s.chance(kind.percent) {
			continue
		}
		if kind.upRate > 0 && s.chance(60) {
			rate := s.between(kind.lowRate, kind.upRate, 1)
			kind.name += " at " + strconv.Itoa(rate/10) + "." + strconv.Itoa(rate%10) + "%"
		}
		debts = append(debts, debt{kind.name, s.between(kind.low, kind.high, 100)})
	}
	switch {
	case len(debts) == 0 && s.chance(25): // says nothing of debt
	case len(debts) == 0:
		s.noDebt()
	case s.chance(12):
		s.say("debt_without_balance", debts[len(debts)-1].name)
	default:
		s.owe(debts...)
	}
}

func (s *story) owe(debts ...debt) {
	var told []string
	total := 0
	for _, d := range debts {
		told, total = append(told, s.money(d.balance)+" on "+d.name), total+d.balance
	}
	s.say("debts", english.WordSeries(told, "and"))
	s.facts.TotalDebt = known(total)
}

func (s *story) noDebt() {
	s.say("no_debt")
	s.facts.TotalDebt = known(0)
}

func (s *story) cash() {
	ceiling := max(s.income, 12_000) / pick(s, []int{2, 4, 10, 30})
	savings, step := 0, 50
	if ceiling > 15_000 {
		step = 500
	}
	switch way := s.random.IntN(100); {
	case way < 10:
		return
	case way < 14 && s.income < 60_000:
		s.say("no_cash")
	case way < 45:
		checking, saved := s.between(150, ceiling/5, 50), s.between(ceiling/8, ceiling, step)
		savings = checking + saved
		s.say("two_accounts", s.money(checking), s.money(saved))
	default:
		savings = s.between(ceiling/8, ceiling, step)
		s.say("cash", s.money(savings))
	}
	s.facts.CashSavings = known(savings)
}

func (s *story) retirementSavings() {
	if s.chance(60) {
		account := "an IRA"
		if !*s.facts.GigWorker {
			account = s.word("retirement_accounts")
		}
		s.say("retirement_savings", s.money(s.between(2000, s.income*(s.age-20)/9, 1000)), account)
	}
}

func (s *story) spending() {
	if s.chance(35) {
		s.say("spending", s.money(s.between(s.income*45/1200, s.income*68/1200, 50)))
	}
}

package generate

import (
	"strconv"

	"github.com/dustin/go-humanize/english"
)

func (w *writer) family() {
	roll := w.random.IntN(100)
	switch {
	case roll < 18: // says nothing of dependents
	case roll < 24 && w.age >= 38:
		w.say("supports_parent", w.word("parents"))
		w.facts.Dependents = known(1)
	case roll < 55 || !w.couple && roll < 80 || w.age < 27 || w.age > 54:
		w.noDependents()
	default:
		children := pick(w, []int{1, 1, 2, 2, 2, 3})
		youngest := w.between(max(w.age-42, 1), min(w.age-20, 17)-2*children, 1)
		ages := []string{strconv.Itoa(youngest)}
		for age := youngest; len(ages) < children; {
			age += w.between(1, 2, 1)
			ages = append(ages, strconv.Itoa(age))
		}
		w.say("children", []string{"one child", "two kids", "three children"}[children-1], english.WordSeries(ages, "and"))
		w.facts.Dependents = known(children)
	}
}

func (w *writer) noDependents() {
	w.say("no_dependents")
	w.facts.Dependents = known(0)
}

type debt struct {
	name    string
	balance int
}

func (w *writer) homeAndDebts() {
	var debts []debt
	if w.age >= 28 && w.income >= 55_000 && w.chance(50) {
		balance := w.between(w.income*3/4, w.income*5/2, 1000)
		w.say("mortgage", w.money(w.between(balance*6/1000, balance*9/1000, 10)))
		debts = append(debts, debt{"the mortgage", balance})
	} else if w.chance(85) {
		w.say("rents", w.money(min(w.between(w.income/70, w.income/36, 25), w.between(2800, 4200, 25))))
	}
	for _, kind := range []struct {
		name                                  string
		percent, low, high, lowRate, highRate int // rates in tenths of a percent
	}{
		{"credit cards", 35, 600, w.income / 6, 179, 289},
		{"student loans", 30, 4000, min(w.income*3/4, 120_000), 35, 75},
		{"a car loan", 30, 3000, min(w.income/3, 42_000), 29, 109},
		{"a medical bill", 8, 400, 7000, 0, 0},
	} {
		if !w.chance(kind.percent) {
			continue
		}
		if kind.highRate > 0 && w.chance(60) {
			rate := w.between(kind.lowRate, kind.highRate, 1)
			kind.name += " at " + strconv.Itoa(rate/10) + "." + strconv.Itoa(rate%10) + "%"
		}
		debts = append(debts, debt{kind.name, w.between(kind.low, kind.high, 100)})
	}
	switch {
	case len(debts) == 0 && w.chance(25): // says nothing of debt
	case len(debts) == 0:
		w.noDebt()
	case w.chance(12):
		w.say("debt_without_balance", debts[len(debts)-1].name)
	default:
		w.sayDebts(debts...)
	}
}

func (w *writer) sayDebts(debts ...debt) {
	var listed []string
	total := 0
	for _, d := range debts {
		listed = append(listed, w.money(d.balance)+" on "+d.name)
		total += d.balance
	}
	w.say("debts", english.WordSeries(listed, "and"))
	w.facts.TotalDebt = known(total)
}

func (w *writer) noDebt() {
	w.say("no_debt")
	w.facts.TotalDebt = known(0)
}

func (w *writer) cash() {
	ceiling := max(w.income, 12_000) / pick(w, []int{2, 4, 10, 30})
	savings, step := 0, 50
	if ceiling > 15_000 {
		step = 500
	}
	roll := w.random.IntN(100)
	switch {
	case roll < 10:
		return
	case roll < 14 && w.income < 60_000:
		w.say("no_cash")
	case roll < 45:
		checking, saved := w.between(150, ceiling/5, 50), w.between(ceiling/8, ceiling, step)
		savings = checking + saved
		w.say("two_accounts", w.money(checking), w.money(saved))
	default:
		savings = w.between(ceiling/8, ceiling, step)
		w.say("cash", w.money(savings))
	}
	w.facts.CashSavings = known(savings)
}

func (w *writer) retirementSavings() {
	if w.chance(60) {
		account := "an IRA"
		if !*w.facts.GigWorker {
			account = w.word("retirement_accounts")
		}
		w.say("retirement_savings", w.money(w.between(2000, w.income*(w.age-20)/9, 1000)), account)
	}
}

func (w *writer) spending() {
	if w.chance(35) {
		w.say("spending", w.money(w.between(w.income*45/1200, w.income*68/1200, 50)))
	}
}

package generate

import (
	"fmt"
	"strconv"
	"strings"
)

// drawJob draws a job, and a yearly pay that tends to rise with age.
func (w *writer) drawJob(list string) (title string) {
	j := pick(w, phrases().Jobs[list])
	experience := min(max(w.age-16, 6), 24)
	w.income = w.between(j.Low*1000, j.Low*1000+(j.High-j.Low)*1000*experience/24, 500)
	if strings.ContainsAny(j.Title[:1], "aeiouAEIOU") {
		return "an " + j.Title
	}
	return "a " + j.Title
}

func (w *writer) employment(list string) {
	w.say("employed", w.drawJob(list), w.word("tenures"))
	w.facts.GigWorker = new(false)
	stated := true
	roll := w.random.IntN(100)
	switch {
	case roll < 6:
		stated = false
	case roll < 16:
		w.say("take_home", w.money(w.income*76/100/12/50*50))
		stated = false
	case list == "hourly":
		quarters, hours := w.income*4/2080, pick(w, []int{30, 32, 35, 36, 40, 40, 40})
		w.income = quarters * hours * 52 / 4
		w.say("hourly", strings.TrimSuffix(fmt.Sprintf("$%d.%02d", quarters/4, quarters%4*25), ".00"), strconv.Itoa(hours))
	case roll < 28:
		w.income = w.income / 260 * 260
		w.say("biweekly", w.money(w.income/26))
	case roll < 38:
		w.income = w.income / 600 * 600
		w.say("monthly", w.money(w.income/12))
	default:
		w.say("salary", w.money(w.income))
	}
	if w.chance(35) {
		w.say("match", strconv.Itoa(w.between(3, 6, 1)))
	}
	if w.chance(8) {
		profit := w.between(1500, w.income/8, 100)
		w.income += profit
		w.say("side_work", w.word("side_work"), w.money(profit))
	}
	w.addPartner(w.between(26_000, 110_000, 500), stated)
}

func (w *writer) selfEmployment() {
	w.say("self_employed", w.drawJob("self_employed"), w.word("tenures"))
	w.facts.GigWorker = new(true)
	stated := w.chance(70)
	if stated {
		w.say("profit", w.money(w.income))
	} else {
		w.say("profit_range", w.money(w.income/24/100*100), w.money(w.income/8/100*100))
	}
	// A partner earns less, so that self-employment stays the main income.
	w.addPartner(w.between(w.income/5, w.income*2/5, 500), stated)
}

// addPartner adds a partner's pay, if there is one, and labels the household's income if the text states all of it.
func (w *writer) addPartner(pay int, ownIsStated bool) {
	switch {
	case !w.couple:
	case w.chance(20):
		w.say("partner_at_home", w.word("partners"))
	case pay < 26_000:
		w.income += pay
		w.say("partner_part_time", w.word("partners"), w.money(pay))
	default:
		w.income += pay
		w.say("partner_pay", w.word("partners"), w.money(pay))
	}
	if ownIsStated {
		w.facts.AnnualGrossIncome = known(w.income)
	}
}

func (w *writer) benefit(statement string, low, high int) {
	monthly := w.between(low, high, 10)
	w.income = 12 * monthly
	w.say(statement, w.money(monthly))
	w.facts.AnnualGrossIncome, w.facts.GigWorker = known(w.income), new(false)
}

func (w *writer) noIncome(statement, detail string) {
	w.say(statement, detail)
	w.facts.AnnualGrossIncome, w.facts.GigWorker = known(0), new(false)
}

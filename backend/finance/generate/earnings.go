package generate

import (
	"fmt"
	"strconv"
	"strings"
)

// work draws a job, and a yearly pay that tends to rise with age.
func (s *story) work(list string) (title string) {
	j := pick(s, phrases().Jobs[list])
	reach := min(max(s.age-16, 6), 24)
	s.income = s.between(j.Low*1000, j.Low*1000+(j.High-j.Low)*1000*reach/24, 500)
	if strings.ContainsAny(j.Title[:1], "aeiouAEIOU") {
		return "an " + j.Title
	}
	return "a " + j.Title
}

func (s *story) employment(list string) {
	s.say("employed", s.work(list), s.word("tenures"))
	s.facts.GigWorker = new(false)
	stated := true
	switch way := s.random.IntN(100); {
	case way < 6:
		stated = false
	case way < 16:
		s.say("take_home", s.money(s.income*76/100/12/50*50))
		stated = false
	case list == "hourly":
		quarters, hours := s.income*4/2080, pick(s, []int{30, 32, 35, 36, 40, 40, 40})
		s.income = quarters * hours * 52 / 4
		s.say("hourly", strings.TrimSuffix(fmt.Sprintf("$%d.%02d", quarters/4, quarters%4*25), ".00"), strconv.Itoa(hours))
	case way < 28:
		s.income = s.income / 260 * 260
		s.say("biweekly", s.money(s.income/26))
	case way < 38:
		s.income = s.income / 600 * 600
		s.say("monthly", s.money(s.income/12))
	default:
		s.say("salary", s.money(s.income))
	}
	if s.chance(35) {
		s.say("match", strconv.Itoa(s.between(3, 6, 1)))
	}
	if s.chance(8) {
		profit := s.between(1500, s.income/8, 100)
		s.income += profit
		s.say("side_work", s.word("side_work"), s.money(profit))
	}
	s.addPartner(s.between(26_000, 110_000, 500), stated)
}

func (s *story) selfEmployment() {
	s.say("self_employed", s.work("self_employed"), s.word("tenures"))
	s.facts.GigWorker = new(true)
	stated := s.chance(70)
	if stated {
		s.say("profit", s.money(s.income))
	} else {
		s.say("profit_range", s.money(s.income/24/100*100), s.money(s.income/8/100*100))
	}
	// A partner earns less, so that self-employment stays the main income.
	s.addPartner(s.between(s.income/5, s.income*2/5, 500), stated)
}

// addPartner adds a partner's pay, if there is one, and settles the household's income.
func (s *story) addPartner(pay int, ownIsStated bool) {
	switch {
	case !s.couple:
	case s.chance(20):
		s.say("partner_at_home", s.word("partners"))
	case pay < 26_000:
		s.income += pay
		s.say("partner_part_time", s.word("partners"), s.money(pay))
	default:
		s.income += pay
		s.say("partner_pay", s.word("partners"), s.money(pay))
	}
	if ownIsStated {
		s.facts.AnnualGrossIncome = known(s.income)
	}
}

func (s *story) benefit(statement string, low, high int) {
	monthly := s.between(low, high, 10)
	s.income = 12 * monthly
	s.say(statement, s.money(monthly))
	s.facts.AnnualGrossIncome, s.facts.GigWorker = known(s.income), new(false)
}

func (s *story) noIncome(statement, detail string) {
	s.say(statement, detail)
	s.facts.AnnualGrossIncome, s.facts.GigWorker = known(0), new(false)
}

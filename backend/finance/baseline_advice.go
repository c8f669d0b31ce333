package finance

import "fmt"

// ofGross formats a sentence about a share of yearly gross income, and returns "" if that income is unknown.
func (d *planDraft) ofGross(format string, share float64) string {
	gross := bounded(ValueOr(d.Profile.AnnualGrossIncome, 0))
	return sayIf(gross > 0, " "+format, d.about(share*gross))
}

func fixedAdvice(detail string) func(*planDraft) string {
	return func(*planDraft) string { return detail }
}

// ruleAdvice holds the advice for each rule of prompts/heuristics.yaml, the most urgent first.
var ruleAdvice = [...]struct {
	id, title string
	detail    func(*planDraft) string
}{
	{"tax_set_aside", "Hold back 25 to 30% for tax", func(d *planDraft) string {
		return "Reserve it from self-employed income, and pay it each quarter." +
			sayIf(d.Tax != nil && d.income.profit() > 0, " At 25%%, that is %s a month.", d.about(d.income.profit()/48))
	}},
	{"50_30_20", "Budget by 50/30/20", func(d *planDraft) string {
		return "Keep needs to half of take-home pay and wants to 30%, and save a fifth, as far as your costs allow." +
			sayIf(d.TakeHome > 0, " A fifth is %s a month.", d.Money(d.TakeHome/5))
	}},
	{"starter_buffer", "Start with a small buffer", func(d *planDraft) string {
		return "Put a first sum in cash before anything else." + sayIf(d.Starter > 0, " Aim for %s.", d.Money(d.Starter))
	}},
	{"employer_match", "Take the whole match", func(d *planDraft) string {
		return "Contribute at least what an employer matches, if one does." +
			sayIf(d.Match.Needs > 0, " That is %s a month.", d.Money(d.Match.Needs))
	}},
	{
		"costly_debt_first", "Clear costly debt before investing",
		fixedAdvice("Pay off cards, and then any other debt at 6% or more."),
	},
	{
		"avalanche_or_snowball", "Pay off one debt at a time",
		fixedAdvice("Cover every minimum, and send the rest to the debt with the highest rate."),
	},
	{"emergency_fund", "Hold three months of spending in cash", func(d *planDraft) string {
		return "Keep it in a savings account, and grow it toward six months later." +
			sayIf(d.plan.EmergencyFund != nil, " Three months is %s.", d.Money(ValueOr(d.plan.EmergencyFund, 0)))
	}},
	{
		"pay_yourself_first", "Pay yourself first",
		fixedAdvice("Have your savings leave your account automatically on payday."),
	},
	{"retirement_15", "Save 15% for retirement", func(d *planDraft) string {
		return "Work up to 15% of gross pay, counting any match." + d.ofGross("That is %s a month.", 0.15/12)
	}},
	{"salary_multiples", "Check your retirement savings against your pay", func(d *planDraft) string {
		multiple := 1.0
		for _, step := range [...]struct{ age, multiple float64 }{{40, 3}, {50, 6}, {60, 8}, {67, 10}} {
			if float64(d.Age) >= step.age {
				multiple = step.multiple
			}
		}
		return fmt.Sprintf("By your age, the guide is %s of pay.", Duration(12*int(multiple))) +
			d.ofGross("That is %s.", multiple)
	}},
	{"spending_25x", "Aim for 25 times your spending", func(d *planDraft) string {
		return "Retire when investments reach 25 years of spending." +
			sayIf(d.living() > 0, " That is %s.", d.about(300*d.living()))
	}},
	{"withdraw_4", "Withdraw 4% a year in retirement", func(d *planDraft) string {
		invested := d.Sheltered + d.Brokerage
		return "Take 4% in the first year, and raise it with inflation." +
			sayIf(invested > 0, " On today's balance that is %s a month.", d.about(invested/300))
	}},
	{
		"delay_social_security", "Wait to claim Social Security",
		fixedAdvice("Each year from full retirement age to 70 adds 8% of the full benefit."),
	},
	{"age_in_stocks", "Set your mix by your age", func(d *planDraft) string {
		return fmt.Sprintf("Hold about %d%% of investments in stocks, and the rest in bonds.", min(max(110-d.Age, 0), 100))
	}},
	{"rent_30", "Keep rent within 30% of income", func(d *planDraft) string {
		return "Measure it against pay before tax." + d.ofGross("The ceiling is %s a month.", 0.3/12)
	}},
	{"housing_28_36", "Keep housing within 28% of income", func(d *planDraft) string {
		return "Count the mortgage, property tax and insurance, and keep all debt payments within 36%." +
			d.ofGross("The ceiling for housing is %s a month.", 0.28/12)
	}},
	{"car_20_4_10", "Hold a car to 20/4/10", func(d *planDraft) string {
		return "Put 20% down, borrow for four years at most, and pay no more than 10% of income." +
			d.ofGross("The ceiling is %s a month.", 0.1/12)
	}},
	{
		"student_loan_cap", "Cap student debt at a year's pay",
		fixedAdvice("Keep all that you borrow under the first year's salary after the degree."),
	},
	{"life_cover", "Carry term life insurance", func(d *planDraft) string {
		return "Insure 10 to 15 years of income." + d.ofGross("Ten years is %s.", 10)
	}},
	{
		"college_2k", "Save for college by age",
		fixedAdvice("For each child, aim to have two thousand dollars saved for each year of their age."),
	},
	{"rule_of_72", "Give investments time", func(d *planDraft) string {
		return "Divide 72 by the yearly return to see how long money takes to double." +
			sayIf(d.Return >= 0.01, " At %s, it is about %s.", percent(100*d.Return), Duration(int(8.64/max(d.Return, 0.01))))
	}},
}

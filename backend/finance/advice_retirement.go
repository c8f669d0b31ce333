package finance

import (
	"fmt"
	"strconv"
	"strings"
)

// accountsOpenAge is 59½, in months.
const accountsOpenAge = 714

// adviseOnRetirementTarget says how much the household needs in order to stop working.
func (d *planDraft) adviseOnRetirementTarget() {
	switch {
	case d.Retired:
	case d.savesForRetirement() && !d.cannotSave():
		d.adviseOnNestEgg()
	case d.Retirement.Early:
		d.addAction("Work out your number",
			"A retirement of 45 years or more calls for a withdrawal rate near 3.5%, so aim for about 29 times your "+
				"yearly spending, with tax and health cover counted in.",
			"Starting from nothing, saving 30% of take-home pay gets there in about 30 years, and 45% in a little over 20.")
	case d.Retirement.Wanted:
		d.addAction("Work out what retirement takes",
			"Take your yearly spending, subtract any pension or state benefit, and multiply by 25. "+
				"That is roughly what to have invested.")
	}
}

func (d *planDraft) adviseOnRetirement() {
	if d.Retired {
		d.adviseRetiree()
	}
	if !d.Retirement.Early { // an early retirement's target comes much sooner in the plan
		d.adviseOnRetirementTarget()
	}
	if r := d.Retirement; !d.Abroad && !d.Retired && !d.cannotSave() && r.Wanted &&
		(r.Early || d.savesForRetirement() && r.Age < medicareAge && !d.retirementHopeless()) {
		d.adviseOnEarlyYears()
	}
	if !d.Abroad && d.ageKnown() && d.Age >= 60 && d.Age < 70 && !isTrue(d.Profile.ClaimsSocialSecurity) {
		d.addAction("Choose when to claim Social Security",
			"Each year that you wait past full retirement age, up to 70, adds 8% for life; claiming at 62 takes off about 30%.",
			"In good health, and with other money to live on, waiting usually pays. Your own figures are at ssa.gov.")
	}
}

// retirementUnsure reports whether a missing fact could change the retirement date. Unstated investments do not
// matter if the target is met without them.
func (d *planDraft) retirementUnsure() bool {
	return !d.ageKnown() || d.situation.Invested == nil && d.projection.NestEgg > d.Retirement.Due
}

// retirementUnknowns lists the facts that a retirement date depends on and that the household did not give.
func (h *Household) retirementUnknowns() string {
	var unknown []string
	if !h.ageKnown() {
		unknown = append(unknown, "your age")
	}
	if h.situation.Invested == nil {
		unknown = append(unknown, "what you have invested")
	}
	return strings.Join(unknown, " and ")
}

// retirementHopeless reports whether the retirement date would be missed even with deep cuts in spending.
func (d *planDraft) retirementHopeless() bool {
	goal, _ := d.unlistedRetirement()
	extra, _ := d.extraNeeded(goal, goal.Amount-d.projection.AtRetirement)
	return d.projection.Retire > goal.Due && d.beyondPay(extra)
}

func (d *planDraft) adviseOnNestEgg() {
	r, ready := d.Retirement, d.projection.Retire
	if !r.Wanted && (!d.ageKnown() || d.Age < 50 || d.situation.Invested == nil) {
		return
	}
	target := d.NestEgg(r.Age)
	rate := sayIf(r.stated == 0, "It rests on a withdrawal rate of %s, fit for %s%s.",
		percent(d.WithdrawalPercent(r.Age)), Duration(12*max(lastAge-r.Age, 1)),
		sayIf(r.SocialSecurity > 0, ", and on Social Security of %s from %d",
			d.perMonth(r.SocialSecurity/12), r.benefitAge))
	if r.stated == 0 && !d.spendingKnown() && d.Profile.RetirementSpending == nil {
		rate += " The spending that it pays for is a guess; your own figure could change it greatly."
	}
	title := "Aim for " + d.Money(target) + " invested by " + strconv.Itoa(r.Age)
	switch {
	case target == 0:
		d.addAction("Check your retirement income",
			"Your pension and Social Security should cover your living costs. Confirm the amounts before you stop work.")
	case d.retirementUnsure():
		d.addAction(title, rate, "At average returns, the money counted here grows to",
			d.about(max(d.projection.AtRetirement, 0)),
			"in", Duration(r.Due)+". Give", d.retirementUnknowns(), "to see where you really stand.")
	case ready == 0:
		d.addAction("You have enough to stop working", "Your investments already cover the", d.Money(d.NestEgg(d.Age)),
			"that retiring now takes. Try living on your planned budget for a year first.")
	case ready <= r.Due && d.projection.NestEgg <= r.Due:
		d.addAction(title, rate,
			fmt.Sprintf("At average returns you will have %s by then, and enough to stop in %s, at %s.",
				d.about(d.projection.AtRetirement), d.monthName(ready), d.ageAt(ready)),
			"Markets can move that by years, so check once a year.")
	default:
		goal, _ := d.unlistedRetirement()
		if d.retirementHopeless() && r.Dated {
			title, rate = "Plan to work past "+strconv.Itoa(r.Age), "Stopping then takes "+d.Money(target)+" invested. "+rate
		}
		d.addAction(title, rate, sayIf(d.projection.AtRetirement > 0, "At average returns you will have %s by then.",
			d.about(d.projection.AtRetirement)),
			d.remedy(goal, ready, target-d.projection.AtRetirement))
	}
}

// adviseOnEarlyYears covers the time before retirement accounts and Medicare open.
func (d *planDraft) adviseOnEarlyYears() {
	const ways = "Roth IRA contributions can come out at any time, Roth conversions after five years, and 72(t) " +
		"payments at any age."
	const cover = "Price a marketplace plan before you give notice; a low taxable income may bring a subsidy."
	if !d.savesForRetirement() || d.retirementUnsure() {
		d.addAction("Plan for the years before 59½ and 65",
			"Retirement accounts open at 59½, so keep part of your savings in a brokerage account.", ways,
			"Medicare starts at 65.", cover)
		return
	}
	r := d.Retirement
	if months := accountsOpenAge - 12*r.Age; months > 0 {
		need := r.drawAt(r.Age) * annuity(bridgeReturn/12, months) / 12
		d.addAction("Bridge the "+Duration(months)+" until retirement accounts open at 59½",
			"Living through them takes", d.about(need)+".",
			sayIf(d.projection.Reachable >= need, "Your brokerage account should hold %s by then, which covers them.",
				d.about(d.projection.Reachable)),
			sayIf(d.projection.Reachable < need && d.projection.Reachable >= 1,
				"Your brokerage account should hold %s by then.",
				d.about(d.projection.Reachable)),
			sayIf(d.projection.Reachable < need,
				"The rest must come out of retirement accounts without the 10%% penalty. %s", ways),
			sayIf(r.Age >= 55, "Leaving a job at 55 or later also opens that job's 401(k)."))
	}
	d.addAction("Arrange health cover for the "+Duration(12*(medicareAge-r.Age))+" until Medicare",
		sayIf(r.stated == 0, "The target allows %s for it.", d.perMonth(r.HealthCover/12)), cover)
}

func (d *planDraft) adviseRetiree() {
	if draw := d.safeDraw(); draw > 0 {
		d.addAction("Draw no more than "+d.Money(draw)+" a month from investments",
			fmt.Sprintf("That is %s a year of your %s, before tax and counting what you take already, and is sized to "+
				"last to 95 or beyond.", percent(d.WithdrawalPercent(d.Age)), d.Money(d.Sheltered+d.Brokerage)),
			sayIf(d.drawsSafely() && d.shortfall() > 0, "This plan takes %s of it.", d.Money(d.shortfall())),
			sayIf(d.income.drawn > 0, "You take %s now.", d.perMonth(d.income.drawn/12)),
			sayIf(d.income.drawn/12 > draw, "At that pace the money is likely to run short, so bring it down if you can."),
			sayIf(d.IncomeKnown && d.shortfall() == 0 && d.income.drawn == 0 && d.wants == d.Wants,
				"Your income covers your spending, so there is room for the things that you have put off."),
			"Keep the next few years' withdrawals in cash and bonds, so that a fall in stocks forces no sale.")
	} else if spare := d.month.Put[AccountBrokerage]; spare > 0 {
		d.addAction("Enjoy some of what is left, and keep the rest safe", "After your bills,", d.perMonth(spare),
			"is free. What you do not spend can go into insured deposits or government bonds, for care and repairs later on.")
	}
	if !d.Abroad && d.Sheltered > 0 && d.ageKnown() && d.Age >= 70 {
		d.addAction("Take your required distributions",
			"From 73, traditional IRAs and 401(k)s must pay out a minimum each year, and missing it is penalized. "+
				"Your provider can send it automatically.")
	}
	if !d.Abroad && d.ageKnown() && d.Age < medicareAge {
		d.addAction("Keep health cover until Medicare at 65",
			"Marketplace subsidies follow taxable income, so plan your withdrawals with them in mind.")
	}
}

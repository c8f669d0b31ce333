# Rules of thumb. A rule applies when `when` holds: it is relevant to the
# household, which may or may not meet it. `when` reads the facts of
# finance.Situation; a rule that turns on an unknown fact is undecided.

- id: "50_30_20"
  name: "50/30/20"
  formula: Split take-home pay into at most 50% for needs, at most 30% for wants, and at least 20% for saving and extra debt payments.
  when: working
  misleads: Housing or childcare can use up the half alone, and 20% asks too little of a large income.
  source: https://www.investopedia.com/ask/answers/022916/what-502030-budget-rule.asp

- id: pay_yourself_first
  name: Pay yourself first
  formula: Have a fixed sum leave for savings on payday, before any spending.
  when: employee
  misleads: With changing hours, a fixed transfer can push bills onto a card.
  source: https://bettermoneyhabits.bankofamerica.com/en/saving-budgeting/automatic-funds-transfer

- id: starter_buffer
  name: Starter buffer
  formula: Hold $2,000 in cash, or half a month's spending if that is more.
  when: working && cash < 2000
  misleads: It is only a first step, and a payday loan is more urgent.
  source: https://vgi.vg/2mBop2R

- id: emergency_fund
  name: Emergency fund
  formula: Keep three to six months of spending in cash.
  when: has_income
  misleads: Uneven pay needs more, card debt argues for less, and some benefits cap what a person may own.
  source: https://vgi.vg/2mBop2R

- id: employer_match
  name: Employer match first
  formula: Put in enough of each paycheck to collect the employer's whole match.
  when: employee && employer_match
  misleads: A match that has not vested is lost on leaving, and essentials come first.
  source: https://www.cnbc.com/2023/06/23/401k-vesting-what-to-know.html

- id: retirement_15
  name: "15% for retirement"
  formula: Put 15% of gross pay toward retirement, counting the employer's part.
  when: working && !retired
  misleads: It is sized for saving from 25 to 67. A late start or an early finish needs more.
  source: https://www.fidelity.com/viewpoints/retirement/retirement-roadmap

- id: salary_multiples
  name: Salary multiples
  formula: Have one year's salary saved for retirement by 30, three by 40, six by 50, eight by 60 and ten by 67.
  when: working && age >= 30 && age <= 67
  misleads: It overstates the need after a big raise, with a pension, or for a frugal household.
  source: https://www.fidelity.com/viewpoints/retirement/retirement-roadmap

- id: age_in_stocks
  name: "110 minus age"
  formula: Hold 110 minus your age as a percentage in stocks; cautious versions start from 100.
  when: age >= 0 && (working || invested > 0)
  misleads: Age says nothing about when the money is needed, other income, or nerve in a crash.
  source: https://www.kiplinger.com/investing/100-minus-your-age-rule-easiest-asset-allocation-strategy

- id: rule_of_72
  name: Rule of 72
  formula: Divide 72 by the yearly return in percent to get the years in which money doubles.
  when: working || invested > 0
  misleads: It is arithmetic and no forecast, and it knows nothing of inflation, fees or tax.
  source: https://www.numerral.com/glossary/rule-of-72

- id: costly_debt_first
  name: Costly debt before investing
  formula: Once a buffer and the match are in place, pay off cards and anything else at 6% or more before investing.
  when: has_income && costly_debt
  misleads: Extra payments are wasted on a loan that will be forgiven, and deductible interest costs less than it seems.
  source: https://www.fidelity.com/learning-center/personal-finance/pay-down-debt-vs-invest

- id: avalanche_or_snowball
  name: Avalanche or snowball
  formula: "Cover every minimum, then aim the rest at one debt: the dearest (avalanche) or the smallest (snowball)."
  when: has_income && debts >= 2
  misleads: The snowball pays more interest, the avalanche can feel endless, and late rent or tax outranks both.
  source: https://americasaves.org/blog/1344-two-tried-and-true-methods-of-paying-off-your-debt

- id: rent_30
  name: "30% for rent"
  formula: Spend no more than 30% of gross income on housing.
  when: has_income && (housing == "rents" || wants_to_rent)
  misleads: A small income cannot spare 30%, a large one can spare more, and the local market may offer no choice.
  source: https://www.huduser.gov/portal/pdredge/pdr_edge_featd_article_092214.html

- id: housing_28_36
  name: "28/36"
  formula: Keep the mortgage with its tax and insurance within 28% of gross income, and all debt payments within 36%.
  when: has_income && (housing == "mortgage" || wants_to_buy_home)
  misleads: It is the most that a lender allows, before childcare and repairs.
  source: https://pocketguard.com/blog/understanding-the-28-36-rule-in-personal-finance

- id: car_20_4_10
  name: "20/4/10"
  formula: Buy a car with 20% down and a loan of four years or less, at a payment within 10% of gross income.
  when: has_income && (car_loan || wants_to_buy_car)
  misleads: On low pay it may rule out every dependable car, even one that is needed for work.
  source: https://financialtoolset.com/glossary/20-4-10-rule

- id: student_loan_cap
  name: Student loan cap
  formula: Borrow less for a degree than it will pay in the first year of work.
  when: student_loan || wants_to_borrow_for_study
  misleads: It misses careers whose pay climbs fast, income-based repayment, and the risk of not finishing.
  source: https://financialaid.unt.edu/guide-student-loans.html

- id: life_cover
  name: Life cover
  formula: Carry term life insurance worth 10 to 15 years of income.
  when: working && dependents > 0
  misleads: It overlooks savings, how long the children will depend on it, and the work of a parent at home.
  source: https://weinsurethings.com/how-much-life-insurance-do-i-need/

- id: college_2k
  name: College 2K
  formula: Have $2,000 saved for each year of a child's age.
  when: working && children > 0 && !abroad
  misleads: It covers about half of a public college at 2017 prices, and can crowd out retirement.
  source: https://www.fidelity.com/about-fidelity/individual-investing/dont-know-how-much-you-should-be-saving-for-college

- id: withdraw_4
  name: "4% withdrawals"
  formula: Take 4% of the portfolio in the first year of retirement, and the same sum plus inflation each year after.
  when: invested > 0 && (retired || age >= 55)
  misleads: It rests on 30 years, at least half in stocks, and no fees or tax.
  source: https://www.financialplanningassociation.org/article/journal/APR11-portfolio-success-rates-where-draw-line

- id: spending_25x
  name: "25 times spending"
  formula: Retire when investments reach 25 years of spending.
  when: working && wants_to_retire
  misleads: A very long retirement, health cover and tax raise the target; a pension lowers it.
  source: https://fourpillarfreedom.com/the-trinity-study-updated-for-2018/

- id: delay_social_security
  name: Delay Social Security
  formula: The benefit grows by 8% of its full amount for each year that a claim waits between full retirement age and 70.
  when: age >= 60 && age <= 69 && !claims_social_security && !abroad
  misleads: Waiting does not pay in poor health, or with no other money to live on.
  source: http://www.socialsecurity.gov/pressoffice/DlyRetCrdtFactSheet.html

- id: tax_set_aside
  name: Tax set-aside
  formula: Reserve 25 to 30% of self-employed income for tax, and pay it each quarter.
  when: self_employed && !abroad
  misleads: A small profit owes less, and a large one in a high-tax state owes more.
  source: https://www.jacksonhewitt.com/tax-help/questions-and-answers/how-much-should-self-employed-set-aside-for-taxes

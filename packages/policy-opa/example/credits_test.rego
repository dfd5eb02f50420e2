package shop.credits_test

import data.shop.credits
import rego.v1

decide(args) := answer if answer := credits.decision with input as {"evaluation": {}, "tool": "credit", "args": args}

test_credit_spends_its_own_customers_budget if {
	answer := decide({"customer": "c-17", "cents": 900})
	answer.decision == "allow"
	answer.budgets == [{"name": "credits/c-17", "amount": 900, "limit": 5000, "windowMs": 86400000}]
}

test_credit_over_budget_needs_two_people if {
	answer := decide({"customer": "c-17", "cents": 900})
	answer.overBudget == "require-approval"
	count(answer.approvers) == 2
}

test_credit_without_a_customer_or_an_amount_is_denied if {
	every args in [{"cents": 900}, {"customer": 17, "cents": 900}, {"customer": "c-17"}] {
		decide(args).decision == "deny"
	}
}

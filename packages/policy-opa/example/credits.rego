# Goodwill credits run within a daily budget for each customer. Past it, two people in finance must agree, and may lower
# the amount. Everything else is denied.
package shop.credits

import rego.v1

daily_limit_cents := 5000

decision := object.union(verdict, {"evaluation": input.evaluation})

default verdict := {"decision": "deny", "reason": "No rule allows this call."}

# The rule only names the budget. Onceward does the adding up, so that two calls cannot both take what is left.
verdict := {
	"decision": "allow",
	"budgets": [{
		"name": concat("/", ["credits", input.args.customer]),
		"amount": input.args.cents,
		"limit": daily_limit_cents,
		"windowMs": 86400000,
	}],
	"overBudget": "require-approval",
	"approvers": [[{"group": "finance"}], [{"group": "finance"}]],
	"editable": ["cents"],
} if {
	input.tool == "credit"
	is_string(input.args.customer)
	is_number(input.args.cents)
}

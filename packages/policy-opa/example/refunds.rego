# Reads are free, small refunds run, and large ones wait for an approver. Everything else is denied.
package shop.refunds

import rego.v1

approval_above_cents := 10000

# The echoed evaluation binds the answer to this one question, whatever cache lies between.
decision := object.union(verdict, {"evaluation": input.evaluation})

default verdict := {"decision": "deny", "reason": "No rule allows this call."}

verdict := {"decision": "allow"} if {
	input.effect in {"PURE", "READ_ONLY"}
} else := {"decision": "allow"} if {
	valid_refund
	input.args.cents <= approval_above_cents
} else := {
	"decision": "require-approval",
	"reason": sprintf("Refunds above %d cents need approval.", [approval_above_cents]),
	"approvers": ["finance-lead"],
	"expiresInMs": 3600000,
} if {
	valid_refund
}

valid_refund if {
	input.tool == "refund"
	input.principal == "support-agent"

	# Rego orders values across types: null and false are below every number, and a string is above.
	is_number(input.args.cents)
	input.args.cents > 0
}

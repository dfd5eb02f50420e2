package shop.refunds_test

import data.shop.refunds
import rego.v1

refund(cents) := {
	"evaluation": {"policyEvaluationId": "e1"},
	"tool": "refund",
	"effect": "NON_IDEMPOTENT_WRITE",
	"principal": "support-agent",
	"args": {"cents": cents},
}

decide(request) := answer if answer := refunds.decision with input as request

test_refund_at_the_limit_is_allowed if decide(refund(10000)).decision == "allow"

test_refund_above_the_limit_needs_finance if {
	answer := decide(refund(10001))
	answer.decision == "require-approval"
	answer.approvers == ["finance-lead"]
}

test_amount_that_is_no_positive_number_is_denied if {
	every cents in [null, false, "500", [], 0, -1] {
		decide(refund(cents)).decision == "deny"
	}
}

test_other_principal_is_denied if decide(object.union(refund(1), {"principal": "sales-agent"})).decision == "deny"

test_other_write_is_denied if decide(object.union(refund(1), {"tool": "delete_order"})).decision == "deny"

test_read_is_allowed if decide({"evaluation": {}, "tool": "find_order", "effect": "READ_ONLY"}).decision == "allow"

test_evaluation_is_echoed if decide(refund(1)).evaluation == {"policyEvaluationId": "e1"}

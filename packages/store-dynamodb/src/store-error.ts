import { isOncewardError, OncewardError } from "@onceward/core";

const FIX_CREDENTIALS = "Check the client's credentials.";

/** The SDK's errors that no retry mends, by name. */
const ADVICE: Record<string, string> = {
  ResourceNotFoundException: "Create it with createTable({ client, table }), or check its name and the region.",
  AccessDeniedException: "Grant the IAM policy in the README of @onceward/store-dynamodb.",
  ValidationException: "Its keys and indexes must be those that createTable makes; diagnose() compares them.",
  CredentialsProviderError: FIX_CREDENTIALS,
  IncompleteSignatureException: FIX_CREDENTIALS,
  InvalidSignatureException: "Check the client's credentials and this machine's clock.",
  MissingAuthenticationTokenException: FIX_CREDENTIALS,
  UnrecognizedClientException: FIX_CREDENTIALS,
};

/** Gives a code and advice to whatever the SDK threw. */
export function storeError(cause: unknown, table: string): OncewardError {
  if (isOncewardError(cause)) return cause;
  const { name, message, code } = cause as NodeJS.ErrnoException;
  const advice = message === "Region is missing" ? "Give the client a region." : ADVICE[name];
  // After its first line, AWS may quote the signed request, which holds the session token.
  const mayQuoteRequest = name === "InvalidSignatureException";
  const summary = mayQuoteRequest ? message.split("\n")[0] : message;
  // A connection that was refused on several addresses has a code and no message.
  const problem = `The DynamoDB table "${table}" cannot be used (${name}: ${summary || code}).`;
  if (advice) return new OncewardError("store-misconfigured", `${problem} ${advice}`, mayQuoteRequest ? {} : { cause });
  const retry =
    name === "ExpiredTokenException"
      ? "Renew the client's credentials, then try again."
      : "Check that DynamoDB is reachable and the table has capacity, then try again.";
  return new OncewardError("store-unavailable", `${problem} ${retry}`, { cause });
}

import { useEffect, useState } from "preact/hooks";
import type { RequestError } from "../data/api.ts";
import { hasTriedSignIn, signIn, signInAddress } from "../data/sign-in.ts";

/** What stands in for the console until it knows who is there. */
export function Entrance({ error }: { error: RequestError | undefined }) {
  const [hasTried] = useState(hasTriedSignIn);
  const signInUrl = error?.signInUrl;
  const leaves = signInUrl !== undefined && !hasTried;
  useEffect(() => {
    if (leaves) signIn(signInUrl);
  }, [leaves]);

  if (!error || leaves) {
    return (
      <main>
        <p class="loading">Loading…</p>
      </main>
    );
  }
  return (
    <main>
      <div class="card empty">
        <h1>{error.status === 401 ? "Not signed in" : "This cannot be shown"}</h1>
        <p>
          {error.message} {signInUrl && <a href={signInAddress(signInUrl)}>Sign in</a>}
        </p>
      </div>
    </main>
  );
}

import { RAISED } from "../postgres-error.ts";
import { BY_INDEX, COMMIT_DURABLY, REQUIRE_READ_COMMITTED } from "./shared-sql.ts";

export const proofSql = (schema: string) => `
CREATE TABLE ${schema}.proofs (
  tenant bytea NOT NULL,
  run_id bytea NOT NULL,
  idempotency_key bytea NOT NULL,
  fenced integer NOT NULL,
  done boolean NOT NULL,
  result bytea,
  PRIMARY KEY (tenant, run_id, idempotency_key)
);

-- The last statement of a transactional tool. It fails if the attempt was fenced off, or another has committed.
CREATE FUNCTION ${schema}.prove(of_tenant bytea, of_run bytea, of_key bytea, attempt integer, returned bytea)
RETURNS void LANGUAGE plpgsql ${BY_INDEX} AS $$
BEGIN
  ${COMMIT_DURABLY}
  INSERT INTO ${schema}.proofs AS p VALUES (of_tenant, of_run, of_key, 0, true, returned)
  ON CONFLICT (tenant, run_id, idempotency_key) DO UPDATE SET done = true, result = returned
  WHERE NOT p.done AND p.fenced < attempt;
  IF NOT FOUND THEN
    RAISE 'attempt % was fenced off', attempt USING ERRCODE = '${RAISED.fenced}';
  END IF;
END $$;

-- Stops every attempt up to this one from committing, and says whether one has. It waits for a commit that is under way.
CREATE FUNCTION ${schema}.fence(of_tenant bytea, of_run bytea, of_key bytea, attempt integer, OUT applied boolean, OUT returned bytea)
LANGUAGE plpgsql ${BY_INDEX} SET lock_timeout = '20s' AS $$
BEGIN
  ${REQUIRE_READ_COMMITTED}
  ${COMMIT_DURABLY}
  INSERT INTO ${schema}.proofs AS p VALUES (of_tenant, of_run, of_key, attempt, false, NULL)
  ON CONFLICT (tenant, run_id, idempotency_key) DO UPDATE SET fenced = greatest(p.fenced, attempt)
  RETURNING p.done, p.result INTO applied, returned;
END $$;

-- Behind a cursor WITH HOLD, which a commit has to run, this fails any commit that has not closed the cursor first.
CREATE FUNCTION ${schema}.refuse_commit() RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  RAISE 'A transactional tool must leave COMMIT to Onceward' USING ERRCODE = '${RAISED.foreignCommit}';
END $$;
`;

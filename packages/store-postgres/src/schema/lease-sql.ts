import { BRIEF_LOCKS, BY_INDEX, COMMIT_DURABLY, REQUIRE_READ_COMMITTED } from "./shared-sql.ts";

/** The first half of Onceward's advisory lock keys: "Once" in ASCII. */
export const LOCK_SPACE = 0x4f6e6365;

export const leaseSql = (schema: string) => `
CREATE TABLE ${schema}.leases (
  resource bytea NOT NULL,
  holder bytea NOT NULL,
  exclusive boolean NOT NULL,
  expires_at timestamptz NOT NULL,
  PRIMARY KEY (resource, holder)
);

-- Extends a live lease, or else takes one if fewer than max_holders have it. With 0, it only extends.
CREATE FUNCTION ${schema}.lease(name bytea, bidder bytea, alone boolean, max_holders integer, ttl_ms double precision)
RETURNS boolean LANGUAGE plpgsql ${BY_INDEX} ${BRIEF_LOCKS} AS $$
DECLARE
  expiry timestamptz;
BEGIN
  ${REQUIRE_READ_COMMITTED}
  ${COMMIT_DURABLY}
  PERFORM pg_advisory_xact_lock(${LOCK_SPACE}, hashtext(encode(name, 'hex')));
  DELETE FROM ${schema}.leases WHERE resource = name AND expires_at <= clock_timestamp();
  expiry := clock_timestamp() + ttl_ms * interval '1 millisecond';
  UPDATE ${schema}.leases SET expires_at = expiry WHERE resource = name AND holder = bidder;
  IF FOUND THEN
    RETURN true;
  END IF;
  INSERT INTO ${schema}.leases
  SELECT name, bidder, alone, expiry FROM ${schema}.leases WHERE resource = name
  HAVING count(*) < max_holders AND bool_or(exclusive) IS NOT TRUE;
  RETURN FOUND;
END $$;
`;

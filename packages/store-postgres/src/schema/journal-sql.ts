import { BRIEF_LOCKS, BY_INDEX, COMMIT_DURABLY, REQUIRE_PRIMARY, REQUIRE_READ_COMMITTED } from "./shared-sql.ts";

/** What `append` answers for each record, as one letter. */
export const ANSWERS = { appended: "a", taken: "t", gap: "g", otherHistory: "o" };

/** In both functions, since a call from one to the other would repeat their set-up for each record. */
const appendStep = (schema: string) => `INSERT INTO ${schema}.records
  SELECT name, place, content WHERE place = 0 OR (
    SELECT position = place - 1 AND (prior IS NULL OR substr(record, 1, length(prior)) = prior)
    FROM ${schema}.records WHERE stream = name ORDER BY position DESC LIMIT 1
  )
  ON CONFLICT DO NOTHING;
  answer := '${ANSWERS.appended}';
  IF NOT FOUND THEN
    SELECT CASE
      WHEN max(position) >= place THEN '${ANSWERS.taken}'
      WHEN max(position) = place - 1 THEN '${ANSWERS.otherHistory}'
      ELSE '${ANSWERS.gap}'
    END INTO answer FROM ${schema}.records WHERE stream = name;
  ELSIF is_open THEN
    INSERT INTO ${schema}.open_streams VALUES (name) ON CONFLICT DO NOTHING;
  ELSIF place > 0 THEN
    DELETE FROM ${schema}.open_streams WHERE stream = name;
  END IF;`;

export const journalSql = (schema: string) => `
CREATE TABLE ${schema}.records (
  stream bytea NOT NULL,
  position integer NOT NULL,
  record bytea,
  written xid8 NOT NULL DEFAULT pg_current_xact_id(),
  PRIMARY KEY (stream, position)
);
CREATE INDEX records_first ON ${schema}.records (stream) WHERE position = 0;
CREATE INDEX records_written ON ${schema}.records (written);
CREATE TABLE ${schema}.open_streams (stream bytea PRIMARY KEY);

CREATE FUNCTION ${schema}.append(name bytea, place integer, content bytea, is_open boolean, prior bytea)
RETURNS text LANGUAGE plpgsql ${BY_INDEX} ${BRIEF_LOCKS} AS $$
DECLARE
  answer text;
BEGIN
  ${REQUIRE_READ_COMMITTED}
  ${COMMIT_DURABLY}
  ${appendStep(schema)}
  RETURN answer;
END $$;

-- The same for many, which must be sorted by name and place so that two batches cannot deadlock.
CREATE FUNCTION ${schema}.append_batch(names bytea[], places integer[], contents bytea[], opens boolean[], priors bytea[])
RETURNS text LANGUAGE plpgsql ${BY_INDEX} ${BRIEF_LOCKS} AS $$
DECLARE
  name bytea;
  place integer;
  content bytea;
  is_open boolean;
  prior bytea;
  answer text;
  answers text := '';
BEGIN
  ${REQUIRE_READ_COMMITTED}
  ${COMMIT_DURABLY}
  FOR name, place, content, is_open, prior IN SELECT * FROM unnest(names, places, contents, opens, priors) LOOP
    ${appendStep(schema).replaceAll("\n", "\n  ")}
    answers := answers || answer;
  END LOOP;
  RETURN answers;
END $$;

-- A page of a stream. It ends after max_records, or with the record that reaches max_bytes.
CREATE FUNCTION ${schema}.read(name bytea, first integer, max_records integer, max_bytes integer)
RETURNS TABLE (place integer, content bytea) LANGUAGE plpgsql STABLE ${BY_INDEX} AS $$
BEGIN
  ${REQUIRE_PRIMARY}
  FOR place, content IN
    SELECT r.position, r.record FROM ${schema}.records r
    WHERE r.stream = name AND r.position >= first AND r.record IS NOT NULL ORDER BY r.position LIMIT max_records
  LOOP
    RETURN NEXT;
    max_bytes := max_bytes - length(content);
    EXIT WHEN max_bytes <= 0;
  END LOOP;
END $$;

-- Drops up to max_records, and says whether there may be more. A stream's newest row stays, blank if it is dropped,
-- so that every position up to it stays taken.
CREATE FUNCTION ${schema}.prune(name bytea, keep_from integer, tombstone bytea, max_records integer)
RETURNS boolean LANGUAGE plpgsql ${BY_INDEX} ${BRIEF_LOCKS} AS $$
DECLARE
  newest integer;
  dropped integer;
BEGIN
  ${REQUIRE_READ_COMMITTED}
  ${COMMIT_DURABLY}
  UPDATE ${schema}.records SET record = tombstone WHERE stream = name AND position = 0;
  SELECT max(position) INTO newest FROM ${schema}.records WHERE stream = name;
  IF newest > 0 AND newest < keep_from THEN
    UPDATE ${schema}.records SET record = NULL WHERE stream = name AND position = newest;
  END IF;
  DELETE FROM ${schema}.records WHERE stream = name AND position = ANY (ARRAY(
    SELECT position FROM ${schema}.records
    WHERE stream = name AND position > 0 AND position < least(keep_from, newest) ORDER BY position LIMIT max_records
  ));
  GET DIAGNOSTICS dropped = ROW_COUNT;
  RETURN dropped = max_records;
END $$;
`;

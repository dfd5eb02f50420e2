import { BRIEF_LOCKS, BY_INDEX, COMMIT_DURABLY, REQUIRE_PRIMARY, REQUIRE_READ_COMMITTED } from "./shared-sql.ts";

/** What `append` answers for each record, as one letter. */
export const ANSWERS = { appended: "a", taken: "t", gap: "g", otherHistory: "o" };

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

-- Appends a batch, which must be sorted by stream and position so that two batches cannot deadlock.
CREATE FUNCTION ${schema}.append(streams bytea[], positions integer[], texts bytea[], opens boolean[], afters bytea[])
RETURNS text LANGUAGE plpgsql ${BY_INDEX} ${BRIEF_LOCKS} AS $$
DECLARE
  answers text := '';
  newest integer;
BEGIN
  ${REQUIRE_READ_COMMITTED}
  ${COMMIT_DURABLY}
  FOR i IN 1 .. cardinality(streams) LOOP
    INSERT INTO ${schema}.records
    SELECT streams[i], positions[i], texts[i]
    WHERE positions[i] = 0 OR (
      SELECT r.position = positions[i] - 1
        AND (afters[i] IS NULL OR substr(r.record, 1, length(afters[i])) = afters[i])
      FROM ${schema}.records r WHERE r.stream = streams[i] ORDER BY r.position DESC LIMIT 1
    )
    ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
      SELECT coalesce(max(r.position), -1) INTO newest FROM ${schema}.records r WHERE r.stream = streams[i];
      answers := answers || CASE
        WHEN newest >= positions[i] THEN '${ANSWERS.taken}'
        WHEN newest = positions[i] - 1 THEN '${ANSWERS.otherHistory}'
        ELSE '${ANSWERS.gap}'
      END;
      CONTINUE;
    ELSIF opens[i] THEN
      INSERT INTO ${schema}.open_streams VALUES (streams[i]) ON CONFLICT DO NOTHING;
    ELSIF positions[i] > 0 THEN
      DELETE FROM ${schema}.open_streams WHERE stream = streams[i];
    END IF;
    answers := answers || '${ANSWERS.appended}';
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

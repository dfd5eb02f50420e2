import { script } from "../connection/script.ts";

// A stream is a hash. Each record is under its position, `next` is the first free position and, once the stream is
// pruned, the records above 0 and below `kept` are gone.

/**
 * KEYS: the stream, the open index and the full index of each append. ARGV: "1" if an acknowledgement will follow,
 * then the name, position, record and open flag of each. Answers "appended", "taken" or an error's text for each, so
 * that one bad stream does not fail its batch.
 */
export const APPEND = script(`
local function append(stream, open_index, full_index, name, position, record, open)
  local free = tonumber(redis.call('HGET', stream, 'next') or 0)
  if tonumber(position) > free then
    return 'CORRUPT position ' .. position .. ' would leave a gap after the ' .. free .. ' records of ' .. name
  end
  if tonumber(position) < free then
    -- WAIT covers the log up to this connection's last write, so make one that follows the record.
    if ARGV[1] == '1' then redis.call('HSET', stream, 'next', free) end
    return 'taken'
  end
  -- Redis undoes nothing after an error. In this order, a failure leaves a mark too many, never one too few.
  if free == 0 then redis.call('ZADD', full_index, 0, name) end
  if open == '1' then redis.call('ZADD', open_index, 0, name) end
  redis.call('HSET', stream, position, record, 'next', free + 1)
  if open == '0' then redis.call('ZREM', open_index, name) end
  return 'appended'
end

local answers = {}
for i = 1, #KEYS / 3 do
  local k, a = 3 * i - 2, 4 * i - 2
  local _, answer = pcall(append, KEYS[k], KEYS[k + 1], KEYS[k + 2], unpack(ARGV, a, a + 3))
  answers[i] = type(answer) == 'table' and answer.err or answer
end
return answers
`);

/**
 * KEYS: the stream. ARGV: the first position. Answers the next page's first position, or -1 at the end, and a list of
 * [position, record]. A page ends at 256 records or once it has 1 MiB, so that it holds the server only briefly.
 */
export const READ = script(
  `
local bounds = redis.call('HMGET', KEYS[1], 'next', 'kept')
local free, kept = tonumber(bounds[1] or 0), tonumber(bounds[2] or 1)
local position, entries, bytes = tonumber(ARGV[1]), {}, 0
while true do
  if position > 0 and position < kept then position = kept end
  if position >= free then return { -1, entries } end
  if #entries == 256 or bytes >= 1048576 then return { position, entries } end
  local record = redis.call('HGET', KEYS[1], position)
  if not record then return redis.error_reply('CORRUPT record ' .. position .. ' is missing from ' .. KEYS[1]) end
  entries[#entries + 1] = { position, record }
  position, bytes = position + 1, bytes + #record
end
`,
  { whenFull: true },
);

/**
 * KEYS: indexes. ARGV: the prefix, the lower bound in the first index, and the most names. Answers the names in the
 * order of the indexes. No UTF-8 text has the byte 255, so it bounds every name with the prefix.
 */
export const LIST = script(
  `
local names, from, limit = {}, ARGV[2], tonumber(ARGV[3])
for _, index in ipairs(KEYS) do
  local found = redis.call('ZRANGE', index, from, '(' .. ARGV[1] .. '\\255', 'BYLEX', 'LIMIT', 0, limit - #names)
  for _, name in ipairs(found) do names[#names + 1] = name end
  if #names == limit then break end
  from = '[' .. ARGV[1]
end
return names
`,
  { whenFull: true },
);

/**
 * KEYS: the stream. ARGV: the last position and the tombstone. Drops up to 512 records, and answers how many are left
 * to drop. It runs on a full server, where it is the way out.
 */
export const PRUNE = script(
  `
local bounds = redis.call('HMGET', KEYS[1], 'next', 'kept')
if not bounds[1] then return 0 end
local kept = tonumber(bounds[2] or 1)
local last = math.max(kept, math.min(tonumber(ARGV[1]), tonumber(bounds[1])))
local stop = math.min(last, kept + 512)
redis.call('HSET', KEYS[1], 0, ARGV[2], 'kept', stop)
for position = kept, stop - 1 do redis.call('HDEL', KEYS[1], position) end
return last - stop
`,
  { whenFull: true },
);

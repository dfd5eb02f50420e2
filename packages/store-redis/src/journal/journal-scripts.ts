import { script } from "../connection/script.ts";

// A stream is a hash. Each record is under its position, `next` is the first free position and, once the stream is
// pruned, the records above 0 and below `kept` are gone.
//
// `tip` is only a hint: a value of `next`, a space, and how the record before it begins. Lua hashes every byte that it
// is handed, so fetching that record to check `after` is dear. A hint that is missing or out of date, as a store that
// does not know it leaves it, only sends the script to the record.

/**
 * KEYS: the stream and the open index of each append, and at position 0 the full index too. ARGV: a text of flags, then
 * the position, `after`, new tip and record of each. The first flag is "1" if an acknowledgement will follow, and the
 * others are "1" for each record that is open. Answers 1 if all were appended. Otherwise it answers "appended", "taken"
 * or an error's text for each, so that one bad stream does not fail its batch.
 *
 * Arguments are much of what a script costs, so there are as few as can be.
 */
export const APPEND = script(`
local call, byte, sub, KEYS, ARGV = redis.call, string.byte, string.sub, KEYS, ARGV
local flags, YES = ARGV[1], byte('1')
local KEY_LENGTH_OVER_INDEX = #':stream:' - #':open'

local function append(k, a, open)
  local stream, open_index, position, after = KEYS[k], KEYS[k + 1], ARGV[a], ARGV[a + 1]
  local name = sub(stream, #open_index + KEY_LENGTH_OVER_INDEX + 1)
  local stored = call('HMGET', stream, 'next', 'tip')
  local free = stored[1] or '0'
  if position ~= free then
    if tonumber(position) > tonumber(free) then
      return 'CORRUPT position ' .. position .. ' would leave a gap after the ' .. free .. ' records of ' .. name
    end
    -- WAIT covers the log up to this connection's last write, so make one that follows the record.
    if byte(flags) == YES then call('HSET', stream, 'next', free) end
    return 'taken'
  end
  -- Redis undoes nothing after an error. In this order, a failure leaves a mark too many, never one too few.
  if position == '0' then
    call('ZADD', KEYS[k + 2], '0', name)
  elseif after ~= '' and stored[2] ~= position .. ' ' .. after then
    if sub(call('HGET', stream, position - 1) or '', 1, #after) ~= after then
      return 'CORRUPT the record before position ' .. position .. ' of ' .. name .. ' is not the one that this process knows'
    end
  end
  if open then call('ZADD', open_index, '0', name) end
  if after == '' then
    call('HSET', stream, position, ARGV[a + 3], 'next', position + 1)
  else
    call('HSET', stream, position, ARGV[a + 3], 'next', position + 1, 'tip', ARGV[a + 2])
  end
  if not open then call('ZREM', open_index, name) end
  return 'appended'
end

local answers, all, k = {}, true, 1
for i = 1, #flags - 1 do
  local a = 4 * i - 2
  local _, answer = pcall(append, k, a, byte(flags, i + 1) == YES)
  if answer ~= 'appended' then
    all = false
    if type(answer) == 'table' then answer = answer.err end
  end
  answers[i] = answer
  k = k + (ARGV[a] == '0' and 3 or 2)
end
return all and 1 or answers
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

/** KEYS: streams. Answers the first free position of each. */
export const LENGTHS = script(
  `
local lengths = {}
for i, stream in ipairs(KEYS) do lengths[i] = redis.call('HGET', stream, 'next') or '0' end
return lengths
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
redis.call('HDEL', KEYS[1], 'tip')
for position = kept, stop - 1 do redis.call('HDEL', KEYS[1], position) end
return last - stop
`,
  { whenFull: true },
);

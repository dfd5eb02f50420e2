import { script } from "../connection/script.ts";

// Redlock's own scripts know only exclusive locks, so these stand in for them. A resource is a hash from each holder
// to its expiry, by the server's clock, and its seat. KEYS: the resource. ARGV: the holder and the time to live.

/** The seat of an exclusive holder. */
export const EVERY_SEAT = "all";

/** The seat of a shared holder on a lone server, where counting the holders is enough. */
export const ANY_SEAT = "any";

const LIVE_SEATS = `
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local seats, fields = {}, redis.call('HGETALL', KEYS[1])
for i = 1, #fields, 2 do
  local expiry, seat = string.match(fields[i + 1], '(%d+) (.+)')
  if tonumber(expiry) > now then seats[fields[i]] = seat else redis.call('HDEL', KEYS[1], fields[i]) end
end

local function hold(seat)
  redis.call('HSET', KEYS[1], ARGV[1], string.format('%d %s', now + ARGV[2], seat))
  if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[2]) then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
  return 1
end
`;

/** Further ARGV: the seat and the limit. Answers 1, 0 when there is no room, or the taken seats if this is one. */
export const ACQUIRE = script(`${LIVE_SEATS}
local taken, clash = {}, false
for holder, seat in pairs(seats) do
  if holder ~= ARGV[1] then
    if seat == '${EVERY_SEAT}' then return 0 end
    taken[#taken + 1] = seat
    clash = clash or (seat == ARGV[3] and seat ~= '${ANY_SEAT}')
  end
end
if #taken >= tonumber(ARGV[4]) then return 0 end
if clash then return taken end
return hold(ARGV[3])
`);

/** Answers 1, or 0 when the lease is gone. A full server does not cost a running tool its lease. */
export const EXTEND = script(
  `${LIVE_SEATS}
return seats[ARGV[1]] and hold(seats[ARGV[1]]) or 0
`,
  { whenFull: true },
);

export const RELEASE = script(
  `
redis.call('HDEL', KEYS[1], ARGV[1])
return 1
`,
  { whenFull: true },
);

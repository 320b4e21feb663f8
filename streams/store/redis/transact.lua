-- Runs commands if every guard holds. ../contract.py describes both.
-- ARGV: the number of guards; each as key, field, value; each command as its length, then its words.
-- Returns {0, replies...}, or {n} when the nth guard failed. JSON passes through as opaque text.

local guards = tonumber(ARGV[1])
for n = 1, guards do
  local at = 3 * n - 1
  if (redis.call('HGET', ARGV[at], ARGV[at + 1]) or '') ~= ARGV[at + 2] then
    return {n}
  end
end

local ours = {}

function ours.SHOW(key, json)
  if json == '' then
    if redis.call('DEL', key) == 1 then
      redis.call('PUBLISH', key, 'null')
    end
  elseif redis.pcall('GET', key) ~= json then
    redis.call('SET', key, json)
    redis.call('PUBLISH', key, json)
  end
end

-- A listing is a sorted set of "name json". Names hold no space, so it sorts by name.
function ours.ENLIST(listing, name, json)
  local low, high = '[' .. name .. ' ', '(' .. name .. '!'
  local line = json ~= '' and name .. ' ' .. json or nil
  if redis.call('ZRANGEBYLEX', listing, low, high)[1] == line then
    return
  end
  redis.call('DEL', listing .. ':shown')
  redis.call('ZREMRANGEBYLEX', listing, low, high)
  if line then
    redis.call('ZADD', listing, 0, line)
  end
end

function ours.LIST(listing, key, field)
  if redis.call('EXISTS', listing .. ':shown', listing .. ':resting') > 0 then
    return
  end
  local entries = redis.call('ZRANGE', listing, 0, -1)
  for n, entry in ipairs(entries) do
    entries[n] = string.sub(entry, string.find(entry, ' ', 1, true) + 1)
  end
  ours.SHOW(key, '{"count":' .. #entries .. ',"' .. field .. '":[' .. table.concat(entries, ',') .. ']}')
  redis.call('SET', listing .. ':shown', '')
  if #entries > 100 then
    redis.call('SET', listing .. ':resting', '', 'PX', math.min(1000, math.floor(#entries / 10)))
  end
end

local replies = {0}
local at = 3 * guards + 2
while at <= #ARGV do
  local last = at + tonumber(ARGV[at])
  local command = ours[ARGV[at + 1]]
  if command then
    command(unpack(ARGV, at + 2, last))
    replies[#replies + 1] = false
  else
    replies[#replies + 1] = redis.call(unpack(ARGV, at + 1, last))
  end
  at = last + 1
end
return replies

-- Claims a due table by putting its deadline off; only a commit sets the next real one.
-- Returns how late it is in milliseconds, or -1 if it is not ours to run.
local table_key, due, public = unpack(KEYS)
local id, now, until_at = unpack(ARGV)

local due_at = redis.call('ZSCORE', due, id)
if not due_at or tonumber(due_at) > tonumber(now) then return -1 end
if redis.call('EXISTS', table_key) == 0 then
  -- Every table is due when it expires, so that nothing of it stays behind.
  redis.call('ZREM', due, id)
  redis.call('ZREM', public, id)
  return -1
end
redis.call('ZADD', due, until_at, id)
return now - due_at

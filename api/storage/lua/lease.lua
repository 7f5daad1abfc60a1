-- Claims the due members of a sorted set by putting them off, so that those of a process that
-- dies come due again. Returns them, and when the next one is due.
local index = KEYS[1]
local now, leased_until, most = unpack(ARGV)

local due = redis.call('ZRANGEBYSCORE', index, '-inf', now, 'LIMIT', 0, most)
for _, member in ipairs(due) do redis.call('ZADD', index, leased_until, member) end
return {due, redis.call('ZRANGE', index, 0, 0, 'WITHSCORES')[2] or false}

-- Renews who is connected through one process, and tells the others if that changes anything.
-- It follows seen.lua. Members from ARGV[6] on: first those who stay, then those who have left.
local presence = KEYS[3]
local channel, until_at, staying = unpack(ARGV, 3, 5)

local changes = redis.call('ZREMRANGEBYSCORE', presence, '-inf', now)
for index = 6, #ARGV do
  if index < 6 + staying then
    changes = changes + redis.call('ZADD', presence, until_at, ARGV[index])
  else
    changes = changes + redis.call('ZREM', presence, ARGV[index])
  end
end
redis.call('PEXPIREAT', presence, until_at)
if changes > 0 then redis.call('PUBLISH', channel, 'presence') end

-- One change to one table, whole or not at all. Returns 1, 0 if someone else came first,
-- or -1 if the log does not match the stored table.
local table_key, log, receipts, _, due, public = unpack(KEYS)
local id, old_hash, old_length, data, hash, expires_at, due_at, listed_at, idempotency_key, receipt,
  channel, due_channel, wake_count = unpack(ARGV, 1, 13)
local first_event = 14 + wake_count

-- The version is a hash of the content, so a stored table that was damaged is never overwritten.
local old = redis.call('GET', table_key)
if (old and redis.sha1hex(old) or '') ~= old_hash then return 0 end
if redis.call('LLEN', log) ~= tonumber(old_length) then return -1 end
-- A script is not rolled back, so whatever could fail on a damaged key is tried before any write.
redis.call('HLEN', receipts)
redis.call('ZCARD', public)

redis.call('ZADD', due, due_at, id)
redis.call('SET', table_key, data, 'PXAT', expires_at)
for first = first_event, #ARGV, 1000 do
  redis.call('RPUSH', log, unpack(ARGV, first, math.min(first + 999, #ARGV)))
end
if idempotency_key ~= '' then redis.call('HSET', receipts, idempotency_key, receipt) end
redis.call('PEXPIREAT', log, expires_at)
redis.call('PEXPIREAT', receipts, expires_at)
if listed_at ~= '' then redis.call('ZADD', public, listed_at, id) else redis.call('ZREM', public, id) end

redis.call('PUBLISH', channel, hash)
if due_channel ~= '' then redis.call('PUBLISH', due_channel, id .. ' ' .. due_at) end
for index = 14, first_event - 1 do redis.call('PUBLISH', ARGV[index], id) end
return 1

-- Queues a review, once. Returns 0 if there is no room for it, in all or for its address.
local queue, jobs = unpack(KEYS)
local job, address, most, most_by_address, life, channel = unpack(ARGV)
if redis.call('ZSCORE', queue, job) then return 1 end

local waiting, own = redis.call('ZRANGE', queue, 0, -1), 0
for _, other in ipairs(waiting) do
  if redis.call('HGET', jobs, 'address:' .. other) == address then own = own + 1 end
end
if #waiting >= tonumber(most) or own >= tonumber(most_by_address) then return 0 end

redis.call('PUBLISH', channel, '')
redis.call('ZADD', queue, now_ms(), job)
redis.call('HSET', jobs, 'address:' .. job, address, 'tries:' .. job, 0)
-- For when no worker runs.
redis.call('EXPIRE', queue, life)
redis.call('EXPIRE', jobs, life)
return 1

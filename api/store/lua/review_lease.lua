-- Claims the review that has been due for longest, by putting it off. Returns it and its tries.
local queue, jobs = unpack(KEYS)
local now = now_ms()
local job = redis.call('ZRANGEBYSCORE', queue, '-inf', now, 'LIMIT', 0, 1)[1]
if not job then return false end
redis.call('ZADD', queue, now + ARGV[1], job)
redis.call('HSET', jobs, 'progress:' .. job, 0)
return {job, redis.call('HINCRBY', jobs, 'tries:' .. job, 1)}

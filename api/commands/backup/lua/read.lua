-- Keys at one moment. For each that exists: its name, its type, when it expires, and its content.
-- The last ARGV[1] keys are indexes, of which only the member ARGV[2] is read.
local whole, member, found = #KEYS - ARGV[1], ARGV[2], {}

local function content_of(key, kind)
  if kind == 'string' then return {redis.call('GET', key)} end
  if kind == 'list' then return redis.call('LRANGE', key, 0, -1) end
  if kind == 'set' then return redis.call('SMEMBERS', key) end
  if kind == 'hash' then return redis.call('HGETALL', key) end
  if kind == 'zset' then return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end
end

for index, key in ipairs(KEYS) do
  local kind = redis.call('TYPE', key).ok
  if index <= whole then
    local content = content_of(key, kind)
    if content then table.insert(found, {key, kind, redis.call('PEXPIRETIME', key), content}) end
  elseif kind == 'zset' then
    local score = redis.call('ZSCORE', key, member)
    if score then table.insert(found, {key, kind, -1, {member, score}}) end
  end
end
return found

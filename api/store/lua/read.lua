-- A table at one moment: its stored table (empty if the reader has it), who is present, the log's
-- length, and the newest events that the reader lacks.
local table_key, log, presence = unpack(KEYS)
local known_hash, known_length, most, now = unpack(ARGV)

local data = redis.call('GET', table_key)
if not data then return false end
local present = redis.call('ZRANGEBYSCORE', presence, now, '+inf')
local length = redis.call('LLEN', log)
if redis.sha1hex(data) == known_hash then return {0, present, length, {}} end
local first = math.max(tonumber(known_length), length - most)
return {data, present, length, redis.call('LRANGE', log, first, -1)}

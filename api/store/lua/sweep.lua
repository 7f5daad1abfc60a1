-- The keys are the due and the public index of each shard. Returns the tables that are due, each
-- followed by its deadline, and which of the shards, counted from 0, have an incomplete index.
local until_at, most, complete = unpack(ARGV)

-- A key of the wrong type reads as missing, and spoils no other.
local function read(...)
  local reply = redis.pcall(...)
  if type(reply) ~= 'table' or not reply.err then return reply end
  if not string.find(reply.err, 'WRONGTYPE') then error(reply.err) end
end

local tables, incomplete = {}, {}
for place = 0, #KEYS / 2 - 1 do
  local due, public = KEYS[2 * place + 1], KEYS[2 * place + 2]
  local found = read('ZRANGEBYSCORE', due, '-inf', until_at, 'WITHSCORES', 'LIMIT', 0, most)
  for _, word in ipairs(found or {}) do table.insert(tables, word) end
  if not (read('ZSCORE', due, complete) and read('ZSCORE', public, complete)) then
    table.insert(incomplete, place)
  end
end
return {tables, incomplete}

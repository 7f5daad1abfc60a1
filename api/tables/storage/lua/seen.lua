-- Notes when players were last seen at a table. The notes expire with the table.
local seen, table_key = unpack(KEYS)
local now, players = unpack(ARGV, 1, 2)

local life = redis.call('PTTL', table_key)
if life > 0 then
  for player in string.gmatch(players, '%S+') do redis.call('HSET', seen, player, now) end
  redis.call('PEXPIRE', seen, life)
end

-- One change to one document, with its receipts and their entries, whole or not at all.
-- Returns 1, 0 if someone else came first, or -1 if a receipt is known or the owner is gone.
local document = KEYS[1]
local old_hash, data, expires_at, history_kept, id, due_at, channel = unpack(ARGV, 1, 7)
local FIRST_RECEIPT = 8

-- The document's own key stands in for each of these that its kind does not have.
local function optional(key) return key ~= document and key end
local receipts, history, owner = optional(KEYS[2]), optional(KEYS[3]), optional(KEYS[4])
local due = optional(KEYS[5])

if owner then
  local left = redis.call('PTTL', owner)
  if left == -2 then return -1 end
  if left >= 0 then expires_at = now_ms() + left end
end
local old = redis.call('GET', document)
if (old and redis.sha1hex(old) or '') ~= old_hash then return 0 end
-- Receipts come in threes: a name, until when it is kept, and its entry in the history, if any.
for index = FIRST_RECEIPT, #ARGV, 3 do
  if redis.call('ZSCORE', receipts, ARGV[index]) then return -1 end
end
-- A key of the wrong type must fail before the first write.
if receipts then redis.call('ZCARD', receipts) end
if history then redis.call('LLEN', history) end
check_acl(document)

if due and due_at == '' then redis.call('ZREM', due, id) end
if due and due_at ~= '' then
  redis.call('ZADD', due, due_at, id)
  -- Workers listen on a channel with the index's name.
  redis.call('PUBLISH', due, '')
end
if channel ~= '' and data ~= (old or '') then redis.call('PUBLISH', channel, '') end
if data == '' then
  redis.call('DEL', unpack(KEYS, 1, 3))
  return 1
end
redis.call('SET', document, data, 'PXAT', expires_at)
for index = FIRST_RECEIPT, #ARGV, 3 do
  redis.call('ZADD', receipts, ARGV[index + 1], ARGV[index])
  if ARGV[index + 2] ~= '' then redis.call('RPUSH', history, ARGV[index + 2]) end
end
if receipts then
  redis.call('PEXPIREAT', receipts, expires_at)
  redis.call('ZREMRANGEBYSCORE', receipts, '-inf', now_ms())
end
if history then
  redis.call('PEXPIREAT', history, expires_at)
  redis.call('LTRIM', history, -history_kept, -1)
end
return 1

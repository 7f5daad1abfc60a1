"""Its keys in Redis. These names are part of the stored format."""

from api.storage.keys import prefixed

PUSH_KEY = "mb:push-key"
player_push = prefixed("mb:player-push:")
# By a digest.
push_token = prefixed("mb:push-token:")
push_hold = prefixed("mb:push-hold:")

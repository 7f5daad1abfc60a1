"""How much of anything one caller may ask for. All are far above real use; docs/api.md has them."""

NAME_LENGTH = 32
NOISE_LENGTH = 60
CHAT_LENGTH = 300
RECORDING_BYTES = 64 * 1024
RECORDING_KEPT_SECONDS = 120

CLOCK_SECONDS = 7 * 86_400
BOT_PAUSE_SECONDS = 30
MOVES_A_TURN = 300
# Chat and changes of seat at one table. Chat stops first, and leaves room for the rest.
ASIDES_A_TABLE = 2_500
CHAT_A_TABLE = 2_000
# Players could pass for ever, so bots finish a game whose log grows this long.
EVENTS_A_TABLE = 50_000
UNFINISHED_TABLES_A_PLAYER = 50
FINISHED_TABLES_LISTED = 50

BODY_BYTES = 128 * 1024
JSON_DEPTH = 20
QUERY_DEPTH = 12
QUERY_ALIASES = 30
QUERY_TOKENS = 4_000
QUERY_FIELDS = 1_500
QUERY_REPEATS = 60
RESPONSE_VALUES = 100_000
EVENTS_A_PAGE = 1_000
TABLES_A_PAGE = 50
SUBSCRIPTIONS_A_CONNECTION = 60

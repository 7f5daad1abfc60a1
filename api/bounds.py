"""How much of anything one caller may ask for. All are far above real use; docs/api.md has them."""

NAME_LENGTH = 32
NOISE_LENGTH = 60
CHAT_LENGTH = 300
RECORDING_BYTES = 64 * 1024
RECORDING_KEPT_SECONDS = 120
# An order waits for its turn. If that takes longer, it is played with its text alone.
ORDERED_RECORDING_KEPT_SECONDS = 600

MAX_MOVES_PER_TURN = 300
# How many requests in a row can be taken back, and how many in a game.
UNDO_DEPTH = 20
MAX_UNDOS_PER_SEAT = 200
# Each order may store a noise, even if it is cancelled.
MAX_ORDERS_PER_SEAT = 1_000
# Chat and changes of seat at one table. Chat stops first, and leaves room for the rest.
MAX_NON_GAME_EVENTS_PER_TABLE = 2_500
MAX_CHAT_PER_TABLE = 2_000
# People without a seat whose muting a table remembers, and how many one person can mute.
MAX_BYSTANDERS_PER_TABLE = 100
MAX_MUTED = 20
MAX_PUSH_DEVICES = 10
# Players could pass for ever, so bots finish a game whose log grows this long.
MAX_EVENTS_PER_TABLE = 50_000
MAX_UNFINISHED_TABLES_PER_PLAYER = 50
MAX_LEFT_GAMES_PER_PLAYER = 40
FINISHED_TABLES_LISTED = 50
# The newest public tables, among which those with a free seat are put first.
PUBLIC_TABLES_RANKED = 240
MAX_REMOVED_PER_TABLE = 24
MAX_SEAT_REQUESTS_PER_TABLE = 8
SEAT_REQUEST_SECONDS = 600
MAX_LATECOMERS = 8
MAX_QUICK_MATCH_TICKETS = 600
MAX_QUICK_MATCH_PROGRAMS = 64
MAX_FORMER_PLAYERS = 4
# An evening goes on beyond these, and forgets its oldest tables and longest-gone players.
MAX_TABLES_PER_EVENING = 50
MAX_STANDINGS_PER_EVENING = 24
CHAT_CARRIED_OVER = 50
# For each seat and game.
PUBLIC_PAUSE_SECONDS = 120
# A paused table is kept this much longer than another.
PAUSE_KEPT_SECONDS = 30 * 86_400
# A lesson or a puzzle that its player has left, or has begun again.
CLOSED_SCENARIO_SECONDS = 600

# A player's record knows this many tables again, which is more than any list of theirs holds.
RECORD_TABLES_KEPT = 200
# A player's streak and totals go on beyond these days' results.
PUZZLE_DAYS_KEPT = 30

MAX_MEMBERS_PER_CLUB = 50
MAX_CLUBS_PER_PLAYER = 20
MAX_TABLES_PER_CLUB = 100
# A club goes on beyond these, and forgets the oldest. Its standings count every game.
FORMER_MEMBERS_KEPT = 30
CLUB_GAMES_KEPT = 200
CLUB_RATING_SAMPLES = 20
# After its last game.
CLUB_SECONDS = 365 * 86_400

MAX_BLOCKS = 500
REPORT_QUOTES = 20
REPORT_KEPT_SECONDS = 30 * 86_400
# The operator's defaults, and the most that they can choose.
BAN_DAYS, MAX_BAN_DAYS = 365, 3_650
ADDRESS_BAN_HOURS, MAX_ADDRESS_BAN_HOURS = 24, 720
NOTICE_MINUTES, MAX_NOTICE_MINUTES = 30, 10_080

# A record that is opened in the replay page.
RECORD_BYTES = 2 * 2**20
UPLOAD_KEPT_HOURS = 24

# Of a longer game, a review takes an even sample.
REVIEWED_TURNS = 120
REVIEWED_DECISIONS = 200
# Reviews that wait or run.
MAX_PENDING_REVIEWS = 200
MAX_PENDING_REVIEWS_BY_ADDRESS = 100

BODY_BYTES = 128 * 1024
QUERY_DEPTH = 12
QUERY_ALIASES = 30
QUERY_TOKENS = 4_000
BATCH_OPERATIONS = 20
RESPONSE_VALUES = 200_000
RESPONSE_BYTES = 8 * 2**20
MAX_EVENTS_PER_PAGE = 1_000
MAX_TABLES_PER_PAGE = 50
MAX_SUBSCRIPTIONS_PER_CONNECTION = 60

# In each process.
OPEN_BYTES_BY_ADDRESS = 150 * 2**20
CONNECTIONS_BY_ADDRESS = 1_000
HEADERS = 100
HEADER_BYTES = 16 * 1024
# In this time a request must arrive whole, and so many bytes of a waiting reply be read.
SLOW_CLIENT_SECONDS = 30.0
LEAST_READ = 64 * 1024

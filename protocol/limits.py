"""Every bound on size, number and time, each well above what a real game needs."""

# Checked before buffering: a corrupt length must not make us hoard memory. Entry 0 is about 1.5 KiB.
MAX_FRAME_BYTES = 64 * 1024
# Levels of arrays and maps. The deepest real message has six.
MAX_DEPTH = 12

MAX_NAME_CHARS = 32
MAX_MOVE_CHARS = 200
MAX_CHAT_CHARS = 500
# The words with which one peer tells another what it lacks.
MAX_DETAIL_CHARS = 200
MAX_COUNT = 2**32 - 1
MAX_SEATS = 16
MAX_SPECTATORS = 16
# Watchers who wait at one player's door. The oldest from the busiest address makes room.
MAX_KNOCKS = 8
# Those whom one player has let in, and as many whom it has sent out. The oldest are forgotten.
MAX_WATCHERS_REMEMBERED = 48
# Addresses kept, shared and dialled for one peer.
MAX_ADDRESSES = 12
# Addresses at which some player is said to be, the latest first.
MAX_ADDRESSES_SOUGHT = 32
# Accepted connections not yet admitted. The oldest makes room, so silent ones cannot lock players out.
MAX_STRANGERS = 32
# Sockets of every kind, those still closing included. Beyond it, new callers are hung up on.
MAX_CONNECTIONS = 200

# A position travels in one frame, with each change to the lobby. A game of every expansion takes 30 KiB.
MAX_POSITION_BYTES = 48 * 1024
# Guests who dropped out of a lobby, and whose seats are remembered.
MAX_DROPPED_GUESTS = 32

# Draws with no player's decision between them. More means that a game's `draw` never ends its chance.
MAX_DRAWS_IN_A_ROW = 10_000

# A copy of the match is kept after every so many moves, so that a take-back replays only a few.
MOVES_BETWEEN_COPIES = 8
# Take-backs and the like in one game, and the moves that one undoes.
MAX_CHANGES = 2000
MAX_TAKEN_BACK_MOVES = 200
# Requests that a peer's answers are kept for.
MAX_ANSWERS = 8
# The time for a turn.
MIN_CLOCK_SECONDS, MAX_CLOCK_SECONDS = 1, 86_400
# A player's time for the whole game, and the most that a turn adds to it.
MIN_BANK_SECONDS, MAX_BANK_SECONDS = 1, 86_400
MAX_GAIN_SECONDS = 3600

# Unsent bytes on one link. More means that the other end has stopped reading.
MAX_QUEUED_BYTES = 2 * 1024 * 1024
# Entries sent beyond what a heartbeat acknowledged. They fit in the queue even at the longest move.
CATCH_UP_ENTRIES = 2048
# Entries held on one link because they overtook an earlier one on another. Catching up replaces any dropped.
MAX_EARLY_ENTRIES = 256
# Other branches kept beside our log: one for each player is enough. The lowest makes room.
MAX_BRANCHES = MAX_SEATS
# A token bucket on each link. A message costs 1, and so does each KiB.
MESSAGE_BURST = 5000
MESSAGES_PER_SECOND = 200
BYTES_PER_TOKEN = 1024
# Given back for an entry that extends the log, so that those are free however fast bots play.
STEP_REFUND = 2
# What is passed on to others is held far below the above, so that one peer's flood cannot cost their links.
SEAT_REQUEST_BURST = 100
SEAT_REQUESTS_PER_SECOND = 5
CHAT_BURST = 20
CHAT_PER_SECOND = 2
# Times that a link is sent a stretch of the log again, which one small heartbeat can ask for.
RESEND_BURST = 8
RESENDS_PER_SECOND = 0.5
# New branches that a link may show us, each of which costs a replay. Others wait until it shows them again.
BRANCH_BURST = 8
BRANCHES_PER_SECOND = 0.5
# Connections accepted from one address, and how many addresses are kept count of.
CALL_BURST = 200
CALLS_PER_SECOND = 20
MAX_CALLERS = 256

# Encoded and decoded messages, and checked signatures, that are kept in case they come again.
REMEMBERED_RESULTS = 1024
MAX_REMEMBERED_BYTES = 512

# Messages kept for a monitor to show, and as many heartbeats.
MAX_TRAFFIC = 200
# The least time between two of a monitor's pings.
PING_SECONDS = 0.9

MAX_CHAT_LINES = 500
# Lines repeated to a player who reconnects. Any more from one speaker would be dropped as a flood.
CHAT_CATCH_UP_LINES = CHAT_BURST
# Lines recognised when they come round again.
MAX_CHAT_REMEMBERED = 4096
# Changes of address noted in the key file in one run.
MAX_ADDRESS_NOTES = 256

TICK_SECONDS = 0.25
# A longer gap between ticks means that this machine slept or stalled, which is not the others' silence.
MAX_TICK_SECONDS = 1.0
# After a gap this long the others may have given us up, so we listen before we act.
SLEEP_SECONDS = 3.0
HEARTBEAT_SECONDS = 1.0
SILENCE_SECONDS = 4.5
# Longer, since a link lost in the lobby frees its seats for others, while one lost in play is only redialled.
LOBBY_SILENCE_SECONDS = 30.0
CONNECT_SECONDS = 3.0
HANDSHAKE_SECONDS = 10.0
REDIAL_SECONDS = 1.0
# A dial whose other end has named its key, and not yet proved it, holds up other dials to that key so long.
UNPROVED_SECONDS = 4.0
# Two links between one pair, made this close together, are dials that crossed.
CROSSED_SECONDS = 3.0
# How long a first connection is retried, in case the host is just starting up.
JOIN_SECONDS = 4.0
# The same for a game that discovery has just seen answer, which only a poor network keeps us from.
FOUND_JOIN_SECONDS = 30.0
# A guest who has lost the lobby calls again for this long, or for less where nothing listens any more.
REJOIN_SECONDS = 60.0
REJOIN_REFUSED_SECONDS = 10.0
# A neighbour whose log stays short for this long is sent the rest again.
RESEND_SECONDS = 3.0
# One whose head stays unknown to us for this long is shown our whole log again. That fits its allowance.
RESHOW_SECONDS = 15.0
# A desync notice waits this long for the moves before it, so that all peers report the same state.
NOTICE_SECONDS = 3.0
# A resumed peer gives itself this long to find the others before their absence starts to count.
RESUME_SECONDS = 3.0
# Time for Wi-Fi to come back after a sleep, and for discovery to find whoever is there.
LISTEN_SECONDS = 10.0
# A vote holds up our moves for this long after its reason has gone, in case its chapter is on the way.
VOTE_SECONDS = 3.0
# A neighbour that stays on another branch for this long counts as absent from ours.
ELSEWHERE_SECONDS = 3.0
# A player who has resigned or lost on time is waited for this long, and then a bot elsewhere plays on.
GIVEN_UP_SECONDS = 5.0
# A request that is not answered lapses. After that or a refusal, its maker waits before asking again.
REQUEST_SECONDS = 30.0
REQUEST_AGAIN_SECONDS = 10.0
# A player who is said to be away has this long to say otherwise.
OBJECT_SECONDS = 10.0
# The least time between two nudges at one table.
NUDGE_SECONDS = 10.0
# A peer that has not finished a turn this long after its clock ran out counts as absent.
OVERDUE_SECONDS = 10.0
# So does one that is connected, and holds back its part of a draw for this long.
DRAW_SECONDS = 10.0
# A peer's count of the time for a move gives way to the mover's own if they differ by more.
TIMER_DRIFT_SECONDS = 0.75
# A move with a time bank is reported if it states this much less than we saw it take.
UNDERSTATED_SECONDS = 10.0
# The time of our move under way is noted each time that it has grown by this, or by a tenth if that is more.
NOTE_TIME_SECONDS = 5.0
# A player who resumes in the middle of a turn has at least this much of it left.
RESUMED_TURN_SECONDS = 5.0
# A watcher whom nobody lets in is turned away after this.
KNOCK_SECONDS = 300.0
# For all of commit, reveal and seal.
START_SECONDS = 30.0
# For a closing link to deliver its last words.
FAREWELL_SECONDS = 2.0

# A problem that keeps recurring is reported once, until it has stayed away for this long.
REPEAT_SECONDS = 60.0
MAX_RECENT_PROBLEMS = 64

MAX_FOUND_GAMES = 64
# Adapters on which games are announced and sought, the likeliest first.
MAX_MULTICAST_ADAPTERS = 127
# Linux lets one socket join a multicast group on 20.
ADAPTERS_PER_SOCKET = 16
# An adapter on which discovery failed is tried again this often.
MULTICAST_RETRY_SECONDS = 3.0
# A game that has just been announced is listed as unanswered after this, while it is still being dialled.
ANSWER_SECONDS = 1.5
# A host that died stays in mDNS caches for 75 minutes, so each listed game is dialled this often.
PROBE_SECONDS = 2.0
# Zeroconf soon stops asking, and would miss whoever appeared while the network was down.
REQUERY_SECONDS = 10.0
# The least time between two changes to an announcement.
ANNOUNCE_SECONDS = 1.25
# Between looks at this computer's adapters.
ADAPTER_LOOK_SECONDS = 2.0

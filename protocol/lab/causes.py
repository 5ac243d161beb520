"""Each cause of a difference that the checker can name, and what to do about it."""

HASH_SEED, CLOCK, RANDOM, LOCALE, TIME_ZONE = "hash seed", "clock", "random", "locale", "time zone"
EARLIER_MATCH, PYTHON, ASSERT, LOGGING = "earlier match", "python", "assert", "logging"
VARIABLE, WORKING_FOLDER, LISTING = "environment variable", "working folder", "folder order"
COMPUTER, GARBAGE = "computer", "garbage collection"
FILE, NETWORK, THREAD, PROCESS, INPUT = "file", "network", "thread", "process", "input"
REFUSED, COPY, REBUILT = "refused move", "copy", "rebuilt match"
DIGEST, DECIDER, DESCRIBE, CHOOSE = "digest()", "decider()", "describe()", "choose()"
PENDING_CHANCE, STARTS_TURN = "pending_chance()", "starts_turn()"
UNCONTROLLED, RECORD = "uncontrolled", "record"

# These cannot be varied, so it is a finding that a match touches them at all.
WATCHED = (FILE, NETWORK, THREAD, PROCESS, INPUT)
READERS = (DIGEST, DECIDER, DESCRIBE, PENDING_CHANCE, STARTS_TURN, CHOOSE)
CONTRACT = (REFUSED, COPY, REBUILT, *READERS)

ADVICE = {
    HASH_SEED: "the hash seed. Look for a loop over a set, or a use of hash()",
    CLOCK: "the clock. Look for a use of time or datetime",
    RANDOM: "the state of the random module. Take chance from the match's seed instead",
    LOCALE: "the locale. Look for text that is sorted, formatted or decoded by it",
    TIME_ZONE: "the time zone. Look for a use of local time",
    EARLIER_MATCH: "an earlier match. Look for a global or a class attribute that changes, "
    "or a cache whose key leaves something out",
    PYTHON: "the version of Python. Look for floats, hash(), or a library whose results changed",
    ASSERT: "an assert, which python -O leaves out. Move its side effect out of it",
    LOGGING: "the level of logging. Look for a side effect in what is logged",
    VARIABLE: "an environment variable. Put the choice in the set-up instead",
    WORKING_FOLDER: "the working folder. Look for a relative path, or a use of getcwd()",
    LISTING: "the order in which a folder is listed. Sort the names",
    COMPUTER: "something that differs between computers or their processes",
    GARBAGE: "the timing of garbage collection. Look for weak references or __del__",
    FILE: "a file, which another peer may not have. Put what it holds in the set-up, or ship it and "
    "read it on import",
    NETWORK: "the network, which may answer each peer differently",
    THREAD: "a thread, whose timing differs from run to run",
    PROCESS: "another program, which may answer each peer differently",
    INPUT: "standard input. Make the answer a move instead",
    REFUSED: "a refused move that changes the match. Check all of a move before changing anything",
    COPY: "a copy that lacks part of the match, or shares it with the original",
    REBUILT: "a match rebuilt from its log. Look for a change to the set-up, or state that matches share",
    **{name: f"{name}, which changes the match. Peers call it at different times" for name in READERS},
    UNCONTROLLED: "nothing that can be set. Look for secrets, urandom, an unseeded Random, id() or a set of "
    "objects",
    RECORD: "the run that wrote the record. It had other code, or met a fault that no replay here did",
}

"""What the first release plays. Its peers and records are out there, so nothing here may ever change."""

FINGERPRINT = bytes.fromhex("bd2cc609d8d0cc0b5524ecb7eb5f21b47276909e5f1e20d9046eb2a8464bd5eb")
# The `part_hash` of each, in the order in which their hooks run.
PARTS = {
    "base": "7e6d3e5c8bbbed6e66b9fc9ec5c2f910",
    "inns": "7cb1c534d8f7accdce3edc4d8a8804c5",
    "traders": "51a71693e0a1a63bc0245cb3a29e2e19",
    "dragon": "8c9a35f2679ce8677b50d03e42eda419",
    "flier": "cd85d87a88dfdf4d3589520dad2f486c",
    "messages": "ea5edebaf27422e7e8b9aa088360bdc4",
    "ferries": "38c199b77813df5774b391f027ce40cc",
    "gold": "5fa4da3f8ab85b45944ae36c752ffda3",
    "mage": "05fcf3d5fb636bbc38a4ddb373dffb63",
    "robbers": "b8d684997b77961201e4166a0de493dc",
    "circles": "41bc0966eced374e5c154e7e5360c058",
    "blank": "6085cbcf1218f0549d8ae401f1834728",
    "sheep": "5edc152913fd021e209b00162952d8db",
    "wheel": "9fb1b310863e11d8f7df2b2968d0370a",
    "river": "8ef3df6573f7bb6e54764a7018cf8d33",
}
ALL = tuple(name for name in PARTS if name not in ("base", "wheel"))
SWITCHES = {
    "farmers": ("on", "off"),
    "fairy": ("house", "published"),
    "messages": ("house", "published"),
    "message_seal": ("on", "off"),
    "messenger": ("on", "off"),
    "wizards": ("house", "published"),
    "robbers": ("house", "published"),
    "circles": ("house", "published"),
    "aids": ("on", "off"),
    "hints": ("on", "off"),
}

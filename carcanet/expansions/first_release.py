"""What the first release plays. Its peers and records are out there, so nothing here may ever change."""

FINGERPRINT = bytes.fromhex("bd2cc609d8d0cc0b5524ecb7eb5f21b47276909e5f1e20d9046eb2a8464bd5eb")
# The `part_hash` of each, in the order in which their hooks run.
PARTS = {
    "base": "a658c5c43e57a071bcb5f618dd91ae97",
    "inns": "3589579c162732939c3159fb584081ed",
    "traders": "c0f54fe308ab91bb7a9f1ad1fca37d45",
    "dragon": "e48716753c990547416783e3ae7298ba",
    "flier": "ff2540ffc2fcc0ad3158149cd9de6484",
    "messages": "9ecbd5a82eb01af21de6bceefff751b5",
    "ferries": "cacc3df58e3dac1f918f02b35f374b48",
    "gold": "811117a6029373f4cd137d233a1f421f",
    "mage": "e612adb6a396ff47578c589037d302ee",
    "robbers": "77228ea16b24e2c1ac613290d70d40d3",
    "circles": "14b1cb1845b7ca88f40976a6a1d73101",
    "blank": "a6d56e043ef6ec9d0e72a78843ecc6a8",
    "sheep": "d1fe68dcb85ec3addece35d5693ecb97",
    "wheel": "0e0ad8ef0e50deb68991aaba2e168d66",
    "river": "46a804069bbc80886f07ead9576b6d70",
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

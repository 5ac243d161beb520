"""What the doctor can say."""

SENTENCES = {
    "adapter-best": "Others can reach this computer at {host}, on {name}.",
    "adapter-others": "Also connected: {adapters}.",
    "adapter-down": "Not connected, and so not used: {adapters}.",
    "adapter-bound": "Only {host} is used, as --bind asks.",
    "adapter-none": "This computer is on no network. Join the others' Wi-Fi, or a phone's hotspot. It needs "
    "no internet.",
    "adapter-unassigned": "No router has given {name} an address. Unless the computers are joined by one "
    "cable, connect to the Wi-Fi again.",
    "adapter-vpn": "The VPN {name} takes this computer's traffic. If nobody can be reached, turn it off, or "
    "turn on its setting for local network access.",
    "not-checked": "This cannot be checked until the computer has an address to use.",
    "discovery-off": "Discovery is turned off, so games are joined by address.",
    "discovery-works": "Discovery's messages leave and reach this computer at {host}.",
    "discovery-fails": "Discovery does not work at {host}: {reason}. Allow UDP port 5353 in the firewall, or "
    "join by address.",
    "discovery-unheard": "Discovery's messages do not get in at {host}. Allow {program}, or UDP port 5353, "
    "in this computer's firewall, or join by address.",
    "discovery-forbidden": "macOS keeps this program off the local network. Allow it, or the terminal that "
    "started it, under System Settings, Privacy & Security, Local Network.",
    "games-seen": "Games that answer: {names}.",
    "games-none": "No game is announced. If one is open, the network drops discovery: join by the address in "
    "its lobby. If that fails too, it keeps laptops apart, as guest Wi-Fi does: use a phone's hotspot.",
    "port-open": "A game can be hosted at {address}.",
    "port-answers": "Your table is open at {address}.",
    "port-taken": "Port {port} is in use, perhaps by a game. A new game takes another, which its lobby "
    "shows.",
    "port-blocked": "Even this computer cannot reach {address}. Allow TCP port {port} in its firewall.",
    "firewall-program": "Only another computer can test the firewall. If others cannot join, allow {program} "
    "in it ({path}). On Windows, mark the Wi-Fi as Private too.",
    "firewall-port": "Only another computer can test the firewall. If others cannot join, open the port, as "
    "with: sudo ufw allow {port}/tcp",
    "home-works": "Games and settings are saved in {path}.",
    "home-fails": "Nothing can be saved in {path}: {reason}. Make room there, or set CARCANET_HOME to "
    "another folder.",
}

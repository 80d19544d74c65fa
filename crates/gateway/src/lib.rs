//! Runehold's gateway: sockets, telnet, rendering and supervision of the world process.

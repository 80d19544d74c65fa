//! A MUD server that runs ROM worlds as they are, with a rules kernel scripted in Luau.

-- The types of Runehold's script API, for editors.

export type Effect = Entity
export type Hook = (self: Entity, action: Action, result: Result) -> ()
export type Interval = number | { number }
export type Kind = "player" | "mob" | "item" | "room" | "effect"
export type Role = "origin" | "target" | "room" | "either"
export type Ending = "expiry" | "cure" | "removal" | "death" | "destruction"
export type Outcome = "ok" | "already" | "conflict" | "forbidden" | "no_hands" | "no_slot" | "too_small" | "too_large" | "error"
export type Usage = "wear" | "wield" | "both" | "either"
export type DoorState = "open" | "closed" | "locked"
export type Size = "tiny" | "small" | "medium" | "large" | "huge" | "giant"
export type Position = "dead" | "dying" | "incapacitated" | "stunned" | "sleeping" | "resting" | "sitting" | "fighting" | "standing"

export type AxisDefinition = {
    --- Unique among its kind. Dotted names keep packs apart.
    name: string,
    --- The lower end; open if left out.
    min: number?,
    --- The upper end; open if left out.
    max: number?,
}

export type ActionDefinition = {
    --- Unique among its kind. Dotted names keep packs apart.
    name: string,
    --- The numbers that a poll can adjust.
    axes: { string }?,
}

export type BehaviourDefinition = {
    --- Unique among its kind. Dotted names keep packs apart.
    name: string,
    --- Vnums that have it without naming it.
    attach: { rooms: { number }?, mobs: { number }?, items: { number }? }?,
    --- On a worn or wielded item, the part that the bearer must have in an action; `target` by default. `room` makes any entity watch the room that it is in.
    role: Role?,
    --- Among watchers, the lowest is polled first. The default is 0.
    priority: number?,
    --- By action class. Adjusts the result or refuses, and changes nothing else.
    poll: { [string]: Hook }?,
    --- By action class. Runs once the action has happened.
    apply: { [string]: Hook }?,
    --- By action class, or one function for every class in `poll`. Runs after its own poll has refused.
    refused: ({ [string]: Hook } | Hook)?,
    --- What a poll hook that fails does to the action.
    on_error: ("continue" | "refuse")?,
    --- Handlers for timers, by event name.
    events: { [string]: (self: Entity, arg: any) -> () }?,
}

export type EffectDefinition = {
    --- Unique among its kind. Dotted names keep packs apart.
    name: string,
    --- A dotted path from general to specific. It is needed, unless the ruleset declares this effect: then leaving it out adds to that entry, and giving it replaces the entry.
    class: string?,
    --- Death does not end it.
    survives_death: boolean?,
    --- It lasts without a pending event.
    indefinite: boolean?,
    --- Players do not see it listed.
    hidden: boolean?,
    --- Clients list it among afflictions, not defences.
    harmful: boolean?,
    --- The part that its host must have in an action; `target` by default.
    role: Role?,
    --- Among watchers, the lowest is polled first. The default is 0.
    priority: number?,
    --- Amounts added to stats, such as `{ dex = -2 }`.
    modifiers: { [string]: number }?,
    --- Amounts added to skills.
    skills: { [string]: number }?,
    --- Affects such as `flying`; on an item, item and weapon flags too.
    flags: { string }?,
    --- Kinds of harm that do nothing.
    immune: { string }?,
    --- Kinds of harm that do less.
    resistant: { string }?,
    --- Kinds of harm that do more.
    vulnerable: { string }?,
    --- Stands in for the host's name.
    host_name: string?,
    --- Stands in for the host's description.
    host_description: string?,
    --- With no `merge`, what adding it again does.
    stacking: ("stack" | "refresh" | "extend" | "ignore")?,
    --- Seconds that it lasts. Unless it has `begin` or is indefinite, a number given as the arg is used instead.
    duration: number?,
    --- What the host reads as it begins.
    begin_message: string?,
    --- What the host reads as it ends.
    finish_message: string?,
    --- A value that it returns replaces the arg.
    begin: ((fx: Effect) -> ...any)?,
    --- Runs in place of a second instance. A value that it returns replaces the arg.
    merge: ((fx: Effect, arg: any) -> ...any)?,
    --- True ends the instance.
    cure: ((fx: Effect, bonus: number) -> ...boolean)?,
    --- Runs once, however the instance ends.
    finish: ((fx: Effect, reason: Ending) -> ())?,
    --- Runs on the host's `save` and `quit`.
    saving: ((fx: Effect) -> ())?,
    --- Runs as the host logs out.
    quitting: ((fx: Effect) -> ())?,
    --- Runs as the host logs in.
    resume: ((fx: Effect) -> ())?,
    --- By action class. Adjusts the result or refuses, and changes nothing else.
    poll: { [string]: Hook }?,
    --- By action class. Runs once the action has happened.
    apply: { [string]: Hook }?,
    --- By action class, or one function for every class in `poll`. Runs after its own poll has refused.
    refused: ({ [string]: Hook } | Hook)?,
    --- What a poll hook that fails does to the action.
    on_error: ("continue" | "refuse")?,
    --- Handlers for timers, by event name.
    events: { [string]: (self: Entity, arg: any) -> () }?,
}

export type FlagDefinition = {
    --- Unique among its kind. Dotted names keep packs apart.
    name: string,
}

export type SkillDefinition = {
    --- Unique among its kind. Dotted names keep packs apart.
    name: string,
    --- `counted` by default.
    growth: ("counted" | "rolled")?,
    --- Where everyone starts in a counted skill.
    value: number?,
    --- How far use can take it; 100 by default.
    cap: number?,
    --- Its tip set.
    tips: string?,
    --- The first lines of its help page.
    help: string?,
    --- Who can learn a rolled skill; all, if left out.
    classes: { [string]: { level: number?, rating: number? } }?,
    --- No class can learn it.
    unteachable: boolean?,
}

export type TipsDefinition = {
    --- Unique among its kind. Dotted names keep packs apart.
    name: string,
    --- Shown when the skill's value rises. It is plain text, not markup.
    advance: string?,
    --- Plain text. One is shown when use runs into the cap.
    tips: { string }?,
}

export type TipDefinition = {
    --- The tip set.
    set: string,
    --- The tip.
    text: string,
}

export type CommandDefinition = {
    --- One word. `password` and `delete` cannot be taken.
    name: string,
    --- `words` is the rest of the line, escaped.
    run: (who: Entity, words: string) -> (),
    --- What `help` shows.
    help: string?,
    --- The least position that it needs.
    position: Position?,
    --- The least level that it needs.
    level: number?,
    --- The least rank that it needs.
    rank: string?,
    --- An abbreviation does not run it.
    whole_word: boolean?,
    --- `commands` leaves it out.
    unlisted: boolean?,
}

export type LoginStepDefinition = {
    --- The answer is kept in the character's `state` under this name.
    name: string,
    --- Asked after the built-in questions.
    question: string,
    --- With none, any line is an answer.
    choices: { string }?,
    --- Returns a message, or false, to ask again. It can change nothing.
    check: ((answer: string) -> ...any)?,
    --- Runs once the character has entered the game.
    finish: ((who: Entity, answer: string) -> ())?,
}

export type HandlerDefinition = {
    --- Unique among its kind. Dotted names keep packs apart.
    name: string,
    --- Is given a modifier's name, or a spell's casting.
    run: (who: Entity, arg: any) -> (),
}

export type GmcpDefinition = {
    --- The package, in any letter case.
    name: string,
    --- Is given the sender and the body, whose strings are escaped.
    run: (who: Entity, data: any) -> (),
}

export type WatchOptions = {
    --- An entity, whose behaviours' hooks are called, or an effect instance.
    owner: Entity,
    --- With none, every action is relevant.
    criteria: { Criterion },
    --- The lowest is polled first. The default is 0.
    priority: number?,
}

export type Criterion = {
    --- Matches an action that involves one of these.
    entities: { Entity }?,
    --- The part that the entity must have; `either` by default.
    role: Role?,
    --- In place of `entities`: matches an action of one of these classes.
    actions: { string }?,
    --- If any criteria are sufficient, one of them must match.
    sufficient: boolean?,
    --- It must match. This is the default.
    necessary: boolean?,
}

export type Scene = {
    --- `$n`, with the pronouns `$e`, `$m` and `$s`. The scene is in its room.
    actor: Entity,
    --- `$N`, with `$E`, `$M` and `$S`.
    target: Entity?,
    --- `$p`.
    item: Entity?,
    --- `$P`.
    second: Entity?,
    --- `$t`.
    text: string?,
    --- What the actor reads.
    to_actor: string?,
    --- What the target reads.
    to_target: string?,
    --- What everyone else in the room reads.
    to_others: string?,
}

export type EquipmentOptions = {
    --- Nobody is shown it.
    silent: boolean?,
    --- The item does not count as a weapon or as armour.
    idle: boolean?,
    --- Which slot, where several take the item.
    slot: string?,
}

export type Manner = {
    --- Its own verbs for putting it on.
    on: { string }?,
    --- Its own verbs for taking it off.
    off: { string }?,
    --- Such as `donned`. It shows in listings, and picks the item out.
    adjective: string?,
    --- True, or the message for whoever tries.
    forbid_on: (boolean | string)?,
    --- True, or the message for whoever tries.
    forbid_off: (boolean | string)?,
}

export type Grants = {
    --- Amounts added to stats, such as `{ dex = -2 }`.
    modifiers: { [string]: number }?,
    --- Amounts added to skills.
    skills: { [string]: number }?,
    --- Affects such as `flying`; on an item, item and weapon flags too.
    flags: { string }?,
    --- Kinds of harm that do nothing.
    immune: { string }?,
    --- Kinds of harm that do less.
    resistant: { string }?,
    --- Kinds of harm that do more.
    vulnerable: { string }?,
}

export type EffectOptions = {
    --- An item that the host wears or wields. The instance ends as that comes off.
    item: Entity?,
    --- The power of whatever cast it.
    level: number?,
    --- Amounts added to stats, such as `{ dex = -2 }`.
    modifiers: { [string]: number }?,
    --- Amounts added to skills.
    skills: { [string]: number }?,
    --- Affects such as `flying`; on an item, item and weapon flags too.
    flags: { string }?,
    --- Kinds of harm that do nothing.
    immune: { string }?,
    --- Kinds of harm that do less.
    resistant: { string }?,
    --- Kinds of harm that do more.
    vulnerable: { string }?,
}

export type SkillModifier = {
    --- Adding another with this name replaces it.
    name: string,
    --- Added to the value.
    amount: number,
    --- How long it lasts.
    duration: Interval?,
    --- In place of a duration: it lasts while the character wears or wields this.
    item: Entity?,
    --- A message or a named handler, for every 60 seconds.
    tick: (string | { handler: string })?,
    --- The same, for its end.
    finish: (string | { handler: string })?,
}

export type TestPlayer = {
    --- That of a player who has quit brings them back as they were.
    name: string,
    --- Where newcomers start, by default.
    room: (number | Entity)?,
    --- 1 by default.
    level: number?,
    --- `human` by default.
    race: string?,
    --- The hardiest, by default.
    class: string?,
}

declare world: {
    --- Nil if no area has it.
    room: (vnum: number) -> Entity?,
    --- By whole name, in any letter case. Nil unless in the game.
    player: (name: string) -> Entity?,
    --- Those in the game.
    players: () -> { Entity },
    --- By its `id`.
    entity: (id: number) -> Entity?,
    --- Makes a mob in a room, or an item in a room, a character or an item. Nobody is told.
    spawn: (sort: "mob" | "item", vnum: number, where: Entity | number) -> Entity,
    --- Those in the game. What has left with a player is not among them.
    instances: (sort: "mob" | "item", vnum: number) -> { Entity },
    --- Seconds of game time since the world began.
    now: () -> number,
    --- By the game's calendar.
    date: () -> { hour: number, day: number, month: number, year: number, is_night: boolean },
    --- The weather.
    sky: () -> "clear" | "cloudy" | "raining" | "stormy",
    --- Pushes the coming hours toward fair weather, or with less than 0 toward foul.
    nudge_weather: (amount: number) -> (),
    --- Restocks the area that a room is in.
    reset: (room: Entity | number) -> (),
    --- Shows markup to every player.
    tell: (text: string) -> (),
    --- A saved table that belongs to no place.
    state: any,
}

export type Entity = {
    --- Never used for another.
    id: number,
    --- It is in the game.
    exists: boolean,
    --- What it is.
    kind: Kind,
    --- Its template's. Players and effects have none.
    vnum: number?,
    --- As it appears in a sentence. This and the next three can be set on a mob or an item.
    name: string,
    --- What a look shows.
    description: string,
    --- The words that pick it out.
    keywords: string?,
    --- Its line in a room.
    presence: string?,
    --- What holds it.
    location: Entity?,
    --- The room that it is in, however deep.
    room: Entity?,
    --- A new array of the characters and items in it, first arrival first.
    contents: { Entity },
    --- A saved table, for scripts to keep what they like in.
    state: any,
    --- Shows markup to a character, to all in a room, or to whoever has an item.
    tell: (self: Entity, text: string) -> (),
    --- Moves a character or an item. Nobody is asked or told, but equipment comes off.
    move: (self: Entity, to: Entity | number) -> (),
    --- Destroys a mob or an item with all that it holds, or ends an effect.
    destroy: (self: Entity) -> (),
    --- Gives it a behaviour, which is saved with it.
    attach: (self: Entity, behaviour: string) -> (),
    --- Takes back a behaviour that `attach` gave.
    detach: (self: Entity, behaviour: string) -> (),
    --- All that it has, from any source.
    behaviours: (self: Entity) -> { string },
    --- Those that it owns.
    watches: (self: Entity) -> { Watch },
    --- Whether it has an affect, or a mob, player, item, wear, weapon or room flag, from any source.
    has: (self: Entity, flag: string) -> boolean,
    --- Sets or clears one of an item's, a mob's or a player's own flags. For an affect, use an effect.
    set_flag: (self: Entity, flag: string, on: boolean?) -> (),
    --- A stat with all its modifiers.
    stat: (self: Entity, name: string) -> number,
    --- A stat before any modifier.
    base_stat: (self: Entity, name: string) -> number,
    --- For a character.
    set_base_stat: (self: Entity, name: string, value: number) -> (),
    --- Schedules an event once.
    after: (self: Entity, interval: Interval, event: string, arg: any?) -> (),
    --- Schedules an event again and again, rolling anew each time.
    every: (self: Entity, interval: Interval, event: string, arg: any?) -> (),
    --- Cancels all its timers for an event.
    cancel: (self: Entity, event: string) -> (),
    --- Its pending events, soonest first.
    events: (self: Entity) -> { { name: string?, time_left: number, repeats: boolean, expiry: boolean } },
    --- Has an item crumble after a time.
    decay_in: (self: Entity, seconds: number) -> (),
    --- Hit points. Setting them is no action, and kills nobody.
    hp: number,
    --- Points for spells.
    mana: number,
    --- Points for walking.
    moves: number,
    --- Coins; never negative.
    gold: number,
    --- Coins; never negative.
    silver: number,
    --- With its modifiers. Setting it moves the base, so that it comes to that.
    max_hp: number,
    --- With its modifiers. Setting it moves the base, so that it comes to that.
    max_mana: number,
    --- With its modifiers. Setting it moves the base, so that it comes to that.
    max_moves: number,
    --- Items and effects have one too.
    level: number,
    --- From -1000 to 1000.
    alignment: number,
    --- An item has one too, or none if it fits everyone.
    size: Size?,
    --- It cannot be set to `dead`: use `kill`.
    position: Position,
    --- With any change that is on it.
    sex: "neutral" | "male" | "female",
    --- Its race's name.
    race: string,
    --- A player's class, or an effect's classification.
    class: string?,
    --- `player` for all but staff. No script can change it.
    rank: string,
    --- Whom it follows.
    master: Entity?,
    --- A player's, read without its colours. It usually starts with a space.
    title: string,
    --- A player's.
    experience: number,
    --- A player's.
    practices: number,
    --- A player's.
    trains: number,
    --- Has it carry out a line at once. The line has no staff power, and cannot touch a player's account or settings.
    command: (self: Entity, line: string) -> (),
    --- Performs `die`, and returns whether that went ahead.
    kill: (self: Entity, killer: Entity?) -> boolean,
    --- Where it stands in a skill.
    skill: (self: Entity, name: string) -> Skill,
    --- Whether it can make out a character or an item.
    sees: (self: Entity, other: Entity) -> boolean,
    --- The character or item at hand that it would mean by a phrase such as `2.sword`.
    find: (self: Entity, phrase: string) -> Entity?,
    --- Puts it on.
    wear: (self: Entity, item: Entity, options: EquipmentOptions?) -> (Outcome, string?),
    --- Takes it off.
    unwear: (self: Entity, item: Entity, options: EquipmentOptions?) -> (Outcome, string?),
    --- Takes it in hand.
    wield: (self: Entity, item: Entity, options: EquipmentOptions?) -> (Outcome, string?),
    --- Stops wielding it.
    unwield: (self: Entity, item: Entity, options: EquipmentOptions?) -> (Outcome, string?),
    --- What it wears or wields.
    equipment: { Entity },
    --- What it fights with.
    weapon: Entity?,
    --- What fills a slot.
    in_slot: (self: Entity, slot: string) -> Entity?,
    --- Whom it is fighting.
    opponent: Entity?,
    --- Whether safe rooms and the rules of player-killing allow it, and why not.
    may_attack: (self: Entity, victim: Entity) -> (boolean, string?),
    --- Starts a fight, with a round of blows at once. Returns whether it did, and why not.
    attack: (self: Entity, victim: Entity) -> (boolean, string?),
    --- Ends its fight, and that of all who are fighting it.
    stop_fighting: (self: Entity) -> (),
    --- A wait state: holds back a player's next command, or a mob's next manoeuvre, for at least this long.
    delay: (self: Entity, seconds: number) -> (),
    --- It is in a wait state.
    is_delayed: boolean,
    --- Spoils its skills for a time.
    daze: (self: Entity, seconds: number) -> (),
    --- It is dazed.
    is_dazed: boolean,
    --- Its percent chance with a rolled skill or a spell just now. Mobs have one by their level and kind.
    proficiency: (self: Entity, skill: string) -> number,
    --- Gives a player experience, raising levels as it goes, or takes some away.
    gain_experience: (self: Entity, amount: number) -> (),
    --- Has a character let a spell loose at no cost, at its usual target and the character's level unless given.
    cast: (self: Entity, spell: string, target: Entity?, level: number?) -> (),
    --- What a spell costs a character.
    mana_cost: (self: Entity, spell: string) -> number,
    --- Has a character make a saving throw against magic of a level.
    saves: (self: Entity, level: number, harm: string?) -> boolean,
    --- Lets an element such as `fire` work on a character's belongings, a room's floor or an item, as a breath does.
    expose: (self: Entity, harm: string, level: number, damage: number) -> (),
    --- Ends hiding, sneaking and invisibility.
    reveal: (self: Entity) -> (),
    --- Makes it follow, willing or not, and perhaps join the group. With nil it follows nobody.
    follow: (self: Entity, master: Entity?, grouped: boolean?) -> (),
    --- All of its group, the leader first.
    group: { Entity },
    --- A player's.
    pet: Entity?,
    --- Makes a mob a player's pet.
    adopt: (self: Entity, pet: Entity) -> (),
    --- Takes it to a room by the action `move`, and shows it the room. In the messages, `$n` is the traveller.
    travel: (self: Entity, to: Entity | number, departure: string?, arrival: string?) -> (boolean, string?),
    --- Has it speak on a channel, such as `gossip` or `yell`.
    broadcast: (self: Entity, channel: string, words: string) -> (boolean, string?),
    --- How well a need such as `hunger` is met; 0 is not at all. Nil for mobs and staff, who feel none.
    need: (self: Entity, name: string) -> number?,
    --- Raises or lowers it, within its range.
    adjust_need: (self: Entity, name: string, by: number) -> (),
    --- Asks for yes or no.
    confirm: (self: Entity, question: string, answered: (yes: boolean) -> ()) -> boolean,
    --- Offers choices. `back` gives nil.
    menu: (self: Entity, question: string, choices: { string }, answered: (choice: string?, index: number?) -> ()) -> boolean,
    --- Asks for one line.
    ask: (self: Entity, question: string, answered: (answer: string) -> ()) -> boolean,
    --- Opens the text editor on a text. Giving up gives nil.
    edit: (self: Entity, title: string, text: string?, answered: (text: string?) -> ()) -> boolean,
    --- Sends data as JSON, and returns whether the character's client takes any.
    send_gmcp: (self: Entity, package: string, data: any) -> boolean,
    --- Such as `weapon`.
    type: string,
    --- In tenths of a pound, without its contents.
    weight: number,
    --- How it can be primed.
    usage: Usage,
    --- How many it takes. Nil sets it back to what its slot asks for.
    hands: number,
    --- The slot that it fills, or else the first that would take it.
    slot: string?,
    --- Who wears it.
    worn_by: Entity?,
    --- Who wields it.
    wielded_by: Entity?,
    --- A read-only copy of its way of being worn. Set the whole table to change it.
    wearing: Manner,
    --- The same, for being wielded.
    wielding: Manner,
    --- A copy of what it gives whoever primes it. An effect instance has its own too.
    grants: Grants,
    --- Nil unless it can be closed.
    lid: DoorState?,
    --- From 0 to 100, clamped when set.
    quality: number,
    --- Returns the new quality.
    adjust_quality: (self: Entity, by: number) -> number,
    --- What a reset restores. Setting it sets `quality` too.
    reset_quality: number,
    --- A reset restores its quality wherever it is.
    refresh_away: boolean,
    --- Shown in place of the words for its quality.
    quality_text: string?,
    --- What players read; empty where there is nothing worth saying.
    quality_words: string,
    --- The words for its quality, whatever `quality_text` says.
    true_quality_words: string,
    --- In silver, at full quality.
    base_value: number,
    --- In silver, as it is.
    value: number,
    --- A copy of a part, or nil if the item lacks it.
    part: (self: Entity, name: string) -> any,
    --- Changes the fields given, adding the part if need be. `false` gives a field its default. Nil takes the part away.
    set_part: (self: Entity, name: string, fields: { [string]: any }?) -> (),
    --- Its kind of ground.
    sector: string,
    --- The name of the area that it is in. Any entity has this.
    area: string?,
    --- Those in it need a light.
    is_dark: boolean,
    --- The directions that have an exit, in the ruleset's order.
    exits: (self: Entity) -> { string },
    --- The room that lies that way.
    exit: (self: Entity, direction: string) -> Entity?,
    --- Nil where there is no door.
    door: (self: Entity, direction: string) -> DoorState?,
    --- Sets both sides of a door. Nobody is asked or told.
    set_door: (self: Entity, direction: string, state: DoorState) -> (),
    --- Returns the new instance, or the one that it was merged into. Either may have ended already.
    add_effect: (self: Entity, name: string, arg: any?, options: EffectOptions?) -> Effect,
    --- Its instances, oldest first.
    effects: (self: Entity, class: string?) -> { Effect },
    --- Asks each match's `cure` hook, and returns how many gave way.
    cure: (self: Entity, class: string, bonus: number?) -> number,
    --- Stops its effects' clocks. They go on shadowing it.
    freeze_effects: (self: Entity) -> (),
    --- Starts them again, with the same time left.
    unfreeze_effects: (self: Entity) -> (),
    --- Whether those clocks are stopped.
    effects_frozen: boolean,
    --- What it is on.
    host: Entity,
    --- Any value that can be saved. A table can be changed in place.
    arg: any,
    --- The item that it is bound to.
    item: Entity?,
    --- Ends it after a time, and after the event's handler. This replaces any earlier expiry.
    expire_in: (self: Entity, interval: Interval, event: string?) -> (),
    --- Seconds until its expiry, if it has one.
    time_left: (self: Entity) -> number?,
    --- Ends it.
    remove: (self: Entity) -> (),
}

export type Skill = {
    --- The skill's.
    name: string,
    --- Without modifiers.
    value: number,
    --- Toward the next value.
    points: number,
    --- How far use can take the value.
    cap: number,
    --- Its tip set.
    tips: string?,
    --- The total of its modifiers.
    modifier: number,
    --- Value and modifiers. It may pass the cap, or go below zero.
    effective: number,
    --- Counts a use, and returns whether the value rose. The arguments matter only to rolled growth.
    use: (self: Skill, succeeded: boolean?, slowness: number?) -> boolean,
    --- The points return to 0.
    set_value: (self: Skill, value: number) -> (),
    --- Without a tip set, the old one stays.
    set_cap: (self: Skill, cap: number, tips: string?) -> (),
    --- Returns the effect instance that holds it; nil, and nothing is added, for an item that is not primed.
    add_modifier: (self: Skill, modifier: SkillModifier) -> Effect?,
    --- Ends one early, and returns whether there was one.
    remove_modifier: (self: Skill, name: string) -> boolean,
    --- Each, with its effect or item.
    modifiers: (self: Skill) -> { { name: string, amount: number, source: Entity } },
}

export type Watch = {
    --- Unique in the world.
    id: number,
    --- Whose hooks it calls.
    owner: Entity,
    --- As it was made.
    priority: number,
    --- It has not been removed, and its owner exists.
    active: boolean,
    --- Stops it.
    remove: (self: Watch) -> (),
    --- Starts it again, with its old age.
    add: (self: Watch) -> (),
    --- Whether an action meets its criteria.
    relevant: (self: Watch, action: Action | { class: string, origin: Entity?, target: Entity }) -> boolean,
}

export type Action = {
    --- The name of its class.
    class: string,
    --- Who does it, if anyone.
    origin: Entity?,
    --- What it is done to.
    target: Entity,
    --- Never nil, and read-only. A player's words in it are escaped.
    details: { [string]: any },
    --- It could not be refused, and nobody was polled.
    forced: boolean,
}

export type Result = {
    --- Nil, or why the action was refused.
    refused: string?,
    --- Stops the action when this poll hook returns.
    refuse: (self: Result, message: string?) -> (),
    --- In `apply`, what this hook's own poll added to an axis.
    changed: (self: Result, axis: string) -> number,
    [string]: number,
}

export type Tester = {
    --- Makes a player, in the game and with nothing in hand.
    player: (self: Tester, options: TestPlayer) -> Entity,
    --- Opens a connection at the first question. What it hears includes its prompts.
    connect: (self: Tester) -> number,
    --- Types a line, and returns the reply. Time passes only if a wait state holds the line back.
    send: (self: Tester, who: Entity | number, line: string) -> string,
    --- All that was sent since the last call, replies included.
    heard: (self: Tester, who: Entity | number) -> string,
    --- Moves the clock, running what falls due.
    advance: (self: Tester, seconds: number) -> (),
    --- Saves to a real store and starts from it. Handles stay valid.
    restart: (self: Tester) -> (),
    --- Has a player quit.
    quit: (self: Tester, player: Entity) -> (),
    --- Brings back a player who has quit. Their handles work again.
    login: (self: Tester, player: Entity) -> (),
    --- Resets every area.
    reset: (self: Tester) -> (),
    --- What builders were told since the last call. A fault does not fail a test.
    faults: (self: Tester) -> { string },
}

--- A named number with a range.
declare function axis(definition: AxisDefinition)

--- A class of action.
declare function action(definition: ActionDefinition)

--- Code for rooms, mobs and items.
declare function behaviour(definition: BehaviourDefinition)

--- Something that lasts on a host.
declare function effect(definition: EffectDefinition)

--- A new affect, for effects and items to grant.
declare function flag(definition: FlagDefinition)

--- Something that characters learn.
declare function skill(definition: SkillDefinition)

--- A tip set.
declare function tips(definition: TipsDefinition)

--- Adds a tip to any set.
declare function tip(definition: TipDefinition)

--- A command. It takes the place in the table of one with its name, and otherwise goes last.
declare function command(definition: CommandDefinition)

--- A question for new characters.
declare function login_step(definition: LoginStepDefinition)

--- Code that a skill modifier or a spell names.
declare function handler(definition: HandlerDefinition)

--- Code for a package that clients send.
declare function gmcp(definition: GmcpDefinition)

--- Performs an action. The details are values that could be saved. A refusal is returned, and told to nobody.
declare function act(class: string, origin: Entity?, target: Entity, details: { [string]: any }?): Result

--- Makes an owner take part in others' actions.
declare function watch(options: WatchOptions): Watch

--- Tells each side its own line, naming only what that reader can see.
declare function narrate(scene: Scene)

--- Rolls dice.
declare function roll(count: number, sides: number, bonus: number?): number

--- Markup that reads as exactly this text.
declare function escape(text: string): string

--- The text without its colours. It undoes `escape`.
declare function plain(markup: string): string

--- Writes to the server's log. Tables are shown by their contents.
declare function print(...: any)

--- A test, which fails if its body raises an error.
declare function test(name: string, body: (t: Tester) -> ())

-- The boss. He calls a flood, with warning. It hurts all who are not clinging to the chain, and mends him for each.
-- If it catches nobody he is left open. The flood is an action of its own, so other scripts can take part in it.

local CROSSING = 418
local FIRST_AFTER, BETWEEN, WARNING, OPEN_FOR = 6, 12, 8, 8
local FORCE, MENDS = 50, 40

axis { name = "force", min = 0 }
action { name = "flood", axes = { "force" } }

effect {
    name = "clinging",
    class = "stance.clinging",
    duration = WARNING + 1,
    stacking = "refresh",
    poll = {
        flood = function(_: Effect, _: Action, result: Result)
            result.force = 0
        end,
    },
}

effect {
    name = "spent",
    class = "stance.spent",
    duration = OPEN_FOR,
    stacking = "refresh",
    poll = {
        damage = function(_: Effect, _: Action, result: Result)
            result.damage *= 2
        end,
    },
}

local function gather(abbot: Entity)
    local room = abbot.room
    if room and abbot.opponent then
        room:tell("{CThe abbot lifts the clapper, and the water draws back.{x {WCLING{x {Cto the chain!{x")
        abbot:after(WARNING, "break")
    end
end

local function sweep(abbot: Entity)
    local room, caught = abbot.room, 0
    if not room or not abbot.opponent then
        return
    end
    abbot:after(BETWEEN, "gather")
    room:tell("{CThe river comes down like a wall.{x")
    for _, who in room.contents do
        if who.exists and who.kind == "player" then
            local force = act("flood", abbot, who).force
            if force > 0 then
                caught += 1
                act("damage", abbot, who, { amount = force, harm = "drowning", noun = "flood" })
            else
                who:tell("You stream out from the chain like washing, and hold on.")
            end
        end
    end
    if caught > 0 then
        act("heal", abbot, abbot, { amount = MENDS * caught })
        room:tell("The abbot drinks in the backwash, and his wounds close.")
    else
        abbot:add_effect("spent")
        room:tell("{YThe abbot sags, wrung out. Every blow will tell double!{x")
    end
end

local function is_tide_running(abbot: Entity): boolean
    for _, event in abbot:events() do
        if event.name == "gather" or event.name == "break" then
            return true
        end
    end
    return false
end

behaviour {
    name = "abbot",
    attach = { mobs = { 409 } },
    role = "room",
    -- Before the effects of those whom he floods.
    priority = -1,
    poll = {
        flood = function(_: Entity, _: Action, result: Result)
            result.force = FORCE
        end,
        leave = function(_: Entity, action: Action, result: Result)
            if action.details.direction == "east" then
                result:refuse("The abbot bars the treasury with one dripping arm.")
            end
        end,
    },
    apply = {
        arrive = function(self: Entity, action: Action)
            if action.origin and action.origin.kind == "player" and not self.opponent then
                self:command("say Every quarter of an hour. For three hundred years. You shall NOT have it back.")
            end
        end,
        round = function(self: Entity, action: Action)
            if action.origin == self and not is_tide_running(self) then
                self:after(FIRST_AFTER, "gather")
            end
        end,
    },
    events = { gather = gather, ["break"] = sweep },
}

command {
    name = "cling",
    help = "Takes hold of the chain in the abbot's hall for a few seconds, so that his flood passes you by.",
    position = "resting",
    run = function(who: Entity)
        local room = who.room
        if not room or room.vnum ~= CROSSING then
            who:tell("There is nothing here that you need cling to.")
            return
        end
        who:add_effect("clinging")
        narrate { actor = who, to_actor = "You wind an arm through the chain.", to_others = "$n grabs the chain." }
    end,
}

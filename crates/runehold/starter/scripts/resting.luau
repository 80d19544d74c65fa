-- Resting is quick here, so that an hour's play is not half sitting down. It adds to the usual recovery.

local SHARE, EVERY = 0.1, 3

local function is_at_rest(who: Entity): boolean
    return who.position == "resting" or who.position == "sleeping" or who.position == "sitting"
end

local function restored(now: number, most: number): number
    return math.max(now, math.min(most, now + math.ceil(most * SHARE)))
end

local function breathe(fx: Effect)
    local who = fx.host
    if not is_at_rest(who) then
        fx:remove()
        return
    end
    who.hp = restored(who.hp, who.max_hp)
    who.mana = restored(who.mana, who.max_mana)
    who.moves = restored(who.moves, who.max_moves)
    if who.hp >= who.max_hp and who.mana >= who.max_mana and who.moves >= who.max_moves then
        who:tell("You are fully rested, and can '{Wstand{x'.")
        fx:remove()
    end
end

effect {
    name = "breather",
    class = "rest",
    hidden = true,
    stacking = "ignore",
    begin = function(fx: Effect)
        fx:every(EVERY, "breathe")
    end,
    events = { breathe = breathe },
}

local function settle(self: Entity)
    if self.kind == "player" and is_at_rest(self) then
        self:add_effect("breather")
    end
end

-- The dead arrive in the chapel already resting.
behaviour { name = "rests well", apply = { posture = settle, arrive = settle } }
